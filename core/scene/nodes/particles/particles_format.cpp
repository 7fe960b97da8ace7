#include <fmt/core.h>

#include "core/scene/node_write_context.h"
#include "core/scene/nodes/particles/particles.h"

namespace quadshot {

void readParticleSystem(const NodeReadContext& in) {
    const Value file = in.fields.need("file");
    const Path& path = in.assets.locate(file);
    const auto config = in.assets.read(file, readParticleConfig);
    const std::optional<BlendFactor> from = blendFactorNumbered(config->blendSource);
    const std::optional<BlendFactor> onto = blendFactorNumbered(config->blendDestination);
    if (!from || !onto)
        throw InputError({path.string()}, fmt::format("{} is not a GL blend factor",
                                                      from ? config->blendDestination : config->blendSource));

    const bool hasFile = !config->image.empty() && in.assets.store().files().exists(in.assets.store().files().join(
                                                       path.parent_path(), config->image));
    const Texture& texture = hasFile || config->embeddedImage.empty()
                                 ? in.assets.textureBeside(path, config->image)
                                 : in.assets.embeddedTexture(path, config->embeddedImage);
    ParticleProps props;
    props.file = path;
    props.config = config;
    props.texture = &texture;
    props.blend = {*from, *onto};
    in.fields.read("seed", props.seed, &Value::bitMask);
    in.node.setProps(std::move(props));
}

void ParticleProps::write(NodeWriteContext& out) const {
    out.set("file", out.scene.nameOf(file)).setUnless("seed", seed, 0);
}

}  // namespace quadshot
