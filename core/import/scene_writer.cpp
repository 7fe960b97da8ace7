#include "core/import/scene_writer.h"

#include "core/base/invariant.h"
#include "core/scene/node_write_context.h"
#include "core/scene/packed_page_keys.h"

namespace quadshot {
namespace {

void writeTransform(JsonBuilder& out, const Transform& transform, const Transform& usual) {
    out.setUnless("contentSize", transform.contentSize, usual.contentSize)
        .setUnless("anchorPoint", transform.anchor, usual.anchor);
    out.setUnless("position", Vec2(transform.position), Vec2(usual.position))
        .setUnless("positionZ", transform.position.z, 0);
    out.setUnless("rotation3D", Vec3(Vec2(transform.rotation), 0), Vec3(0))
        .setUnless("rotation", transform.rotation.z, 0);
    if (transform.scale.z != 1) {
        out.set("scale", transform.scale);
    } else {
        out.setUnless("scale", Vec2(transform.scale), Vec2(1));
    }
    out.setUnless("skew", transform.skew, Vec2(0));
}

void writeCommonKeys(JsonBuilder& out, const NodeDescription& node) {
    out.set("normalizedPosition", node.normalizedPosition).setUnless("visible", node.visible, true);
    out.setUnless("localZOrder", node.localZ, 0).setUnless("globalZOrder", node.globalZ, 0);
    out.setUnless("color", Color{node.color.r, node.color.g, node.color.b}, white)
        .setUnless<int>("opacity", node.color.a, 255);
    out.setUnless("cascadeOpacity", node.cascadeOpacity, false).setUnless("cascadeColor", node.cascadeColor, false);
    out.set("cameraMask", node.cameraMask).set("renderRoot", node.renderRoot);
    out.setUnless("sortingOrder", node.sortingOrder, 0).setUnless("reservedVertices", node.reservedVertices, 0);
    if (const Repetition& repeat = node.repeat; repeat.count != 1) {
        out.set("repeat", JsonBuilder()
                              .set("count", repeat.count)
                              .set("columns", repeat.columns)
                              .set("step", repeat.step)
                              .set("rowStep", repeat.rowStep));
    }
    if (!node.extras) return;
    out.setUnless("bone", node.extras->bone, "").setUnless("skipped", node.extras->skipped, "");
    out.set("vertexBuffer", node.extras->vertexBuffer)
        .setUnless("interruptsPasses", node.extras->interruptsPasses, false);
    if (const std::optional<Passes>& passes = node.extras->passes)
        out.set("passes", passes->starts).setUnless("rowNames", passes->rows, "").setUnless("parts", passes->parts, "");
}

class SceneWriter : public NodeWriteContext::Scene {
public:
    SceneWriter(const SceneDescription& scene, const FileSystem& files, const WriteOptions& options)
        : scene_(scene), files_(files), options_(options), folder_(files.realPath(options.folder)) {}

    Size size() const override { return scene_.size; }

    std::string nameOf(const Path& file) const override {
        std::string& name = names_[file];
        if (name.empty()) name = files_.entryPath(file).lexically_relative(folder_).generic_string();
        return name;
    }

    std::string nameOf(const Texture& texture) const override {
        const Path& file = scene_.imageSources.at(&texture).file;
        return file.empty() ? texture.name : nameOf(file);
    }

    Json write(const NodeDescription& node) const override {
        NodeWriteContext out(*this, node);
        if (!node.isAttachment) out.setUnless("name", node.name, "");
        QUADSHOT_ASSERT(!node.extras || (node.extras->actions.empty() && node.extras->components.empty()));
        writeOwnKeys(out);
        out.setUnless("layeredBatching", node.layered || options_.layered.contains(&node), false);

        Json::Array children;
        for (const NodeDescription* child : node.children) {
            if (!child->isAttachment && !child->isImplicit) children.push_back(write(*child));
        }
        // The value is moved, as a copy at each level would take time by the square of the depth.
        Json json = out.take();
        if (!children.empty()) json.set("children", std::move(children));
        return json;
    }

    /// Writes the settings of the textures that do not have the defaults.
    Json::Object writeTextures() const {
        Json::Object textures;
        for (const Texture& texture : scene_.textures) {
            const auto source = scene_.imageSources.find(&texture);
            if (source == scene_.imageSources.end()) continue;
            JsonBuilder settings;
            const bool isTarget = texture.origin == Texture::Origin::CameraTarget;
            if (isTarget) settings.set("size", texture.size);
            if (texture.filter == Filter::Nearest) settings.set("filter", "nearest");
            settings.setUnless("repeat", texture.repeats, false)
                .set("premultiply", source->second.premultiply)
                .setUnless("packable", texture.packable, !isTarget);
            if (const auto format = source->second.pixelFormat) settings.set("pixelFormat", pixelFormatName(*format));
            if (const auto* compression = source->second.compression) settings.set("compression", compression->name);
            settings.setUnless("bleed", source->second.steps.bleed, false)
                .setUnless("flipY", source->second.steps.flipY, false);
            if (const auto page = scene_.atlasPages.find(&texture); page != scene_.atlasPages.end())
                settings.set("atlasPage", page->second);
            if (!settings.json().members().empty()) textures.push_back({nameOf(texture), settings.take()});
        }
        return textures;
    }

private:
    const SceneDescription& scene_;
    const FileSystem& files_;
    const WriteOptions& options_;
    Path folder_;
    mutable std::map<Path, std::string> names_;
};

}  // namespace

void writeOwnKeys(NodeWriteContext& out) {
    const NodeDescription& node = out.node;
    if (node.props() != nullptr) {
        out.set("type", node.traits().type);
        node.props()->write(out);
    }
    writeTransform(out, node.transform, out.defaultTransform);
    writeCommonKeys(out, node);
}

Json writeScene(const SceneDescription& scene, const FileSystem& files, const WriteOptions& options) {
    QUADSHOT_ASSERT(scene.switches.empty() && scene.notification == nullptr);
    const SceneWriter writer(scene, files, options);
    const Playback usual;
    JsonBuilder out;
    out.set("version", 1)
        .set("engine", scene.engine->name)
        .set("size", scene.size)
        .set("dynamicAtlas", options.dynamicAtlas);
    out.setUnless("defaultCamera", scene.hasDefaultCamera, true)
        .setUnless("clearColor", scene.playback.clearColor, usual.clearColor);
    out.setUnless("fps", scene.playback.fps, usual.fps).set("vertexBufferSize", scene.vertexBufferSize);
    // The rules of an app go by the name of their engine, and are not among those that a scene can name.
    out.setUnless("nativeRenderer", std::ranges::count(engineProfiles(), scene.engine) == 0, false);
    out.setUnless("buffersAreKnown", scene.buffersAreKnown, false);
    Json document = out.take();
    if (Json::Object textures = writer.writeTextures(); !textures.empty())
        document.set("textures", std::move(textures));
    if (options.usesPackedPages) {
        const auto writePage = [&](const PackedPage& page) { return writePackedPage(page, writer).take(); };
        document.set("packedPages", Json::arrayOf(scene.packedPages, writePage));
    }
    document.set("root", writer.write(*scene.root));
    return document;
}

}  // namespace quadshot
