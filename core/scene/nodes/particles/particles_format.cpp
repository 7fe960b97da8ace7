#include <fmt/core.h>

#include "core/assets/optional_file.h"
#include "core/base/text.h"
#include "core/scene/material_keys.h"
#include "core/scene/node_write_context.h"
#include "core/scene/nodes/particles/particles.h"

namespace quadshot {
namespace {

/// ParticleSystem::initWithDictionary drops the folder from the image's name, and looks beside the plist.
const Texture& particleTexture(const Path& plist, const ParticleConfig& config, SceneAssets& assets) {
    const SourceLocation at{plist.string()};
    if (config.image.empty() && config.embeddedImage.empty())
        throw InputError({at.file, config.imageNamedAt},
                         R"(the particles have no "textureFileName" or "textureImageData")");
    const std::string bareName = config.image.substr(config.image.rfind('/') + 1);
    if (const auto beside = findBeside(plist, bareName, assets.store(), at)) return assets.textureAt(*beside);
    if (!config.embeddedImage.empty()) return assets.embeddedTexture(plist, config.embeddedImage);
    const std::optional<Path> inFolder = findBeside(plist, config.image, assets.store(), at);
    if (!inFolder) return assets.textureBeside(plist, bareName);  // which fails, naming the file that the engine needs
    assets.diagnostics().warn(Warning::BeyondEngine, at,
                              fmt::format("{} is drawn here, but the engine looks for {} beside the plist, unless "
                                          "the game names the plist without a folder",
                                          inQuotes(config.image), inQuotes(bareName)));
    return assets.textureAt(*inFolder);
}

Blend particleBlend(const Path& plist, const ParticleConfig& config) {
    const auto factor = [&](std::string_view key, int number) {
        const std::optional<BlendFactor> found = blendFactorNumbered(number);
        if (!found)
            throw InputError({plist.string()}, fmt::format(R"(in "{}", {} is not a GL blend factor)", key, number));
        return *found;
    };
    const Blend blend{factor("blendFuncSource", config.blendSource),
                      factor("blendFuncDestination", config.blendDestination)};
    if (blend.destination == BlendFactor::SrcAlphaSaturate) {
        throw InputError({plist.string()},
                         R"("blendFuncDestination" is SRC_ALPHA_SATURATE, which can only be the source factor)");
    }
    return blend;
}

}  // namespace

ParticleProps loadParticles(const Path& plist, SceneAssets& assets) {
    const auto config = assets.store().read(plist, readParticleConfig, assets.diagnostics());
    const Blend blend = particleBlend(plist, *config);

    ParticleProps props;
    props.file = plist;
    props.config = config;
    props.texture = &particleTexture(plist, *config, assets);
    props.blend = blend;
    return props;
}

void readParticleSystem(const NodeReadContext& in) {
    ParticleProps props = loadParticles(in.assets.locate(in.fields.need("file")), in.assets);
    in.node.transform.position = Vec3(props.config->sourcePosition, 0);
    props.blend = readBlend(in.fields, normalBlend(props.texture->premultiplied)).value_or(props.blend);
    in.fields.read("seed", props.seed, &Value::bitMask);
    in.node.setProps(std::move(props));
}

void ParticleProps::write(NodeWriteContext& out) const {
    out.set("file", out.scene.nameOf(file)).setUnless("seed", seed, 0);
    writeBlend(out, blend, particleBlend(file, *config));
    out.defaultTransform.position = Vec3(config->sourcePosition, 0);
}

}  // namespace quadshot
