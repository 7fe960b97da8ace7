#pragma once

#include <functional>
#include <string_view>
#include <vector>

namespace quadshot {

class BuildContext;
class NodeWriteContext;
struct Texture;

/// What the tree has to know about a node's type.
struct NodeTraits {
    /// As the scene format spells it.
    std::string_view type = "Node";
    /// All its children, also those of negative localZ, are drawn between its render and post-render steps.
    bool wrapsChildren = false;
    /// Of its children, only those that its type makes are drawn.
    bool skipsAddedChildren = false;
    /// Its children's "world" is its own space, which is that of a sprite batch's buffer.
    bool isolatesChildren = false;
    bool canBeInSpriteBatch = false;
};

/// Gives one copy of a node its renderer. It owns what the copies share, and lives as long as they do.
using RendererFactory = std::function<void(BuildContext& context)>;

/// The properties of one node type. Each has a folder in core/scene/nodes, and its reader has a line in node_types.cpp.
/// Nothing here has a default, so that a new type cannot be overlooked.
class NodeProps {
public:
    virtual ~NodeProps() = default;

    virtual NodeTraits traits() const = 0;
    /// Makes what all copies of the node share. `context` is at the first of them.
    virtual RendererFactory prepare(BuildContext& context) const = 0;
    /// Writes the keys that the type's reader takes.
    virtual void write(NodeWriteContext& out) const = 0;
    /// The textures that it could just as well draw from an atlas.
    virtual std::vector<const Texture*> packableTextures() const = 0;

protected:
    NodeProps() = default;
    NodeProps(const NodeProps&) = default;
    NodeProps(NodeProps&&) = default;
    NodeProps& operator=(const NodeProps&) = default;
    NodeProps& operator=(NodeProps&&) = default;
};

}  // namespace quadshot
