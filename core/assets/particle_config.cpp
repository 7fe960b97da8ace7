#include "core/assets/particle_config.h"

#include <algorithm>

#include "core/assets/plist.h"
#include "core/base/limits.h"

namespace quadshot {

ParticleConfig readParticleConfig(const Source& source, Diagnostics& /*diagnostics*/) {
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

    ParticleConfig config;
    config.maxParticles = static_cast<int>(plist.number("maxParticles"));
    if (config.maxParticles < 0) throw InputError(plist.location("maxParticles"), "\"maxParticles\" must be 0 or more");
    limits::particles.check(config.maxParticles, plist.location("maxParticles"));
    if (value("emitterType") != 0 && value("emitterType") != 1) {
        throw InputError(plist.location("emitterType"), "\"emitterType\" must be 0 (gravity) or 1 (radius)");
    }
    config.radiusMode = value("emitterType") == 1;
    config.duration = plist.number("duration", ParticleConfig::endless);
    config.yFlip = plist.number("yCoordFlipped", 1) < 0 ? -1 : 1;
    constexpr float glOne = 1;
    constexpr float glOneMinusSrcAlpha = 771;
    config.blendSource = static_cast<int>(plist.number("blendFuncSource", glOne));
    config.blendDestination = static_cast<int>(plist.number("blendFuncDestination", glOneMinusSrcAlpha));

    config.life = spread("particleLifespan");
    config.angle = spread("angle");
    config.startSize = spread("startParticleSize");
    config.endSize = spread("finishParticleSize");
    config.startSpin = spread("rotationStart");
    config.endSpin = spread("rotationEnd");
    config.startColor = color("startColor");
    config.endColor = color("finishColor");
    config.sourcePosition = {value("sourcePositionx"), value("sourcePositiony")};
    config.positionVariance = {value("sourcePositionVariancex"), value("sourcePositionVariancey")};

    config.gravity = {value("gravityx"), value("gravityy")};
    config.speed = spread("speed");
    config.radialAcceleration = {value("radialAcceleration"), value("radialAccelVariance")};
    config.tangentialAcceleration = {value("tangentialAcceleration"), value("tangentialAccelVariance")};
    config.rotationIsDirection = plist.flag("rotationIsDir");

    config.startRadius = spread("maxRadius");
    config.endRadius = spread("minRadius");
    config.turnPerSecond = spread("rotatePerSecond");

    config.image = plist.text("textureFileName");
    config.embeddedImage = {plist.text("textureImageData"), plist.location("textureImageData")};
    config.imageNamedAt = plist.location("textureFileName").position;

    config.emissionRate = value("emissionRate");
    if (config.emissionRate == 0)
        config.emissionRate = static_cast<float>(config.maxParticles) / std::max(config.life.base, 1e-3F);
    config.positionType =
        static_cast<ParticleConfig::PositionType>(std::clamp(truncateToInt(plist.number("positionType", 1)), 0, 2));
    config.frameUuid = plist.text("spriteFrameUuid");
    return config;
}

}  // namespace quadshot
