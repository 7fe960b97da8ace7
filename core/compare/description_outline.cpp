#include <map>
#include <memory>
#include <unordered_map>

#include "core/base/text.h"
#include "core/compare/outline.h"
#include "core/import/scene_writer.h"
#include "core/scene/node_write_context.h"

namespace quadshot {
namespace {

std::string spellJson(const Json& value) {
    if (value.isText()) return inQuotes(value.text());
    if (value.isNumber()) return spellNumber(value.number());
    if (value.isBoolean()) return value.boolean() ? "true" : "false";
    std::vector<std::string> parts;
    for (const Json& item : value.items()) parts.push_back(spellJson(item));
    for (const Json::Member& member : value.members()) parts.push_back(member.key + ": " + spellJson(member.value));
    return value.isObject() ? '{' + joined(parts, ", ") + '}' : '[' + joined(parts, ", ") + ']';
}

/// Names files by where they are, so that a scene which has moved says the same.
class KeyWriter : public NodeWriteContext::Scene {
public:
    KeyWriter(const SceneDescription& scene, const FileSystem& files) : scene_(scene), files_(files) {}

    Size size() const override { return scene_.size; }

    std::string nameOf(const Path& file) const override {
        std::string& name = names_[file];
        if (name.empty()) name = files_.fromWorkingFolder(files_.entryPath(file)).generic_string();
        return name;
    }

    std::string nameOf(const Texture& texture) const override {
        const auto source = scene_.imageSources.find(&texture);
        return source == scene_.imageSources.end() || source->second.file.empty() ? texture.name
                                                                                  : nameOf(source->second.file);
    }

    /// A stencil is a node of the outline too.
    Json write(const NodeDescription& /*node*/) const override { return {}; }

    std::vector<Property> propertiesOf(const NodeDescription& node) const {
        NodeWriteContext out(*this, node);
        writeOwnKeys(out);
        out.setUnless("layeredBatching", node.layered, false);
        if (&node == scene_.root)
            out.set("engine", scene_.engine->name)
                .set("clearColor", scene_.playback.clearColor)
                .set("dynamicAtlas", scene_.dynamicAtlas);
        std::vector<Property> properties;
        for (const Json::Member& member : out.json().members()) {
            if (member.key == "position" || member.key == "positionZ") continue;
            const std::string value = spellJson(member.value);
            properties.push_back({.name = member.key,
                                  .value = shortened(value),
                                  .identity = member.value.isText() ? member.value.text() : value});
        }
        return properties;
    }

private:
    const SceneDescription& scene_;
    const FileSystem& files_;
    mutable std::map<Path, std::string> names_;
};

}  // namespace

Outline outlineDescription(const LoadedScene& scene, const FileSystem& files) {
    const SceneDescription& description = scene.description;
    std::unordered_map<const NodeDescription*, std::size_t> indices;
    for (const auto& node : description.nodes) indices.emplace(node.get(), indices.size());

    const auto writer = std::make_shared<const KeyWriter>(description, files);
    Outline outline{.nodes = {},
                    .root = indices.at(description.root),
                    .propertiesOf = [writer, &description](
                                        std::size_t index) { return writer->propertiesOf(*description.nodes[index]); },
                    .unset = "default"};
    const auto file = std::make_shared<const std::string>(description.file);
    for (const auto& node : description.nodes) {
        Outline::Node& added = outline.nodes.emplace_back(Outline::Node{.label = node->label(),
                                                                        .kind = std::string(node->traits().type),
                                                                        .position = node->transform.position,
                                                                        .isActive = node->visible,
                                                                        .copies = node->repeat.count,
                                                                        .savedAt = {file, node->writtenAt}});
        for (const NodeDescription* child : node->children) {
            if (!child->isImplicit) added.children.push_back(indices.at(child));
        }
    }
    return outline;
}

}  // namespace quadshot
