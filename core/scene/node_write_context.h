#pragma once

#include "core/base/json_builder.h"
#include "core/scene/scene_description.h"

namespace quadshot {

/// What a node type works with to write its keys. The keys that every node has are written after them.
class NodeWriteContext : public JsonBuilder {
public:
    /// What the writer of a whole scene does for its nodes.
    class Scene {
    public:
        virtual ~Scene() = default;
        virtual Size size() const = 0;
        virtual std::string nameOf(const Path& file) const = 0;
        virtual std::string nameOf(const Texture& texture) const = 0;
        /// For the nodes that a type writes under keys of its own, such as a stencil.
        virtual Json write(const NodeDescription& node) const = 0;
    };

    NodeWriteContext(const Scene& whole, const NodeDescription& written) : scene(whole), node(written) {}

    const Scene& scene;
    const NodeDescription& node;
    /// What the type's reader starts the node with. What is equal to it is not written.
    Transform defaultTransform;
};

}  // namespace quadshot
