#include "core/assets/particle_recipe.h"

#include "core/assets/plist.h"
#include "core/base/encoding.h"
#include "core/base/limits.h"

namespace quadshot {
namespace {

std::string readEmbeddedImage(const PlistDict& plist) {
    const std::string bytes = fromBase64(plist.text("textureImageData"));
    if (bytes.starts_with("\x1F\x8B")) return inflate(bytes, Compression::Gzip, plist.place("textureImageData"));
    return bytes.starts_with('x') ? inflate(bytes, Compression::Zlib, plist.place("textureImageData")) : bytes;
}

}  // namespace

ParticleRecipe readParticleRecipe(const Source& source, Diagnostics& /*diagnostics*/) {
    const XmlFile file(source, "plist");
    const PlistDict plist(file);
    const auto value = [&](const std::string& key) { return plist.number(key, 0); };
    const auto spread = [&](const std::string& key) { return Spread{value(key), value(key + "Variance")}; };
    const auto color = [&](const std::string& key) {
        const auto channel = [&](const char* name) {
            return Spread{value(key + name), value(key + "Variance" + name)};
        };
        return std::array{channel("Red"), channel("Green"), channel("Blue"), channel("Alpha")};
    };

    ParticleRecipe recipe;
    recipe.maxParticles = static_cast<int>(plist.number("maxParticles"));
    if (recipe.maxParticles < 0) throw InputError(plist.place("maxParticles"), "\"maxParticles\" must be 0 or more");
    limits::particles.check(recipe.maxParticles, plist.place("maxParticles"));
    if (value("emitterType") != 0 && value("emitterType") != 1) {
        throw InputError(plist.place("emitterType"), "\"emitterType\" must be 0 (gravity) or 1 (radius)");
    }
    recipe.radiusMode = value("emitterType") == 1;
    recipe.duration = plist.number("duration", -1);
    recipe.yFlip = plist.number("yCoordFlipped", 1) < 0 ? -1 : 1;
    recipe.blendSource = static_cast<int>(plist.number("blendFuncSource", 1));
    recipe.blendDestination = static_cast<int>(plist.number("blendFuncDestination", 771));

    recipe.life = spread("particleLifespan");
    recipe.angle = spread("angle");
    recipe.startSize = spread("startParticleSize");
    recipe.endSize = spread("finishParticleSize");
    recipe.startSpin = spread("rotationStart");
    recipe.endSpin = spread("rotationEnd");
    recipe.startColor = color("startColor");
    recipe.endColor = color("finishColor");
    recipe.positionVariance = {value("sourcePositionVariancex"), value("sourcePositionVariancey")};

    recipe.gravity = {value("gravityx"), value("gravityy")};
    recipe.speed = spread("speed");
    recipe.radialAcceleration = {value("radialAcceleration"), value("radialAccelVariance")};
    recipe.tangentialAcceleration = {value("tangentialAcceleration"), value("tangentialAccelVariance")};
    recipe.rotationIsDirection = plist.flag("rotationIsDir");

    recipe.startRadius = spread("maxRadius");
    recipe.endRadius = spread("minRadius");
    recipe.turnPerSecond = spread("rotatePerSecond");

    recipe.image = plist.text("textureFileName");
    recipe.embeddedImage = readEmbeddedImage(plist);
    if (recipe.image.empty() && recipe.embeddedImage.empty()) {
        throw InputError(plist.place("textureFileName"),
                         R"(the particles have no "textureFileName" or "textureImageData")");
    }
    return recipe;
}

}  // namespace quadshot
