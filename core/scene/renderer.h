#pragma once

#include "core/scene/node.h"

namespace quadshot {

class NodeTree;
class RenderContext;
struct SpriteFrame;

/// A renderer is what a node type adds to a node: its geometry and its commands. The render flow decides when each is
/// needed.
class Renderer {
public:
    Renderer() = default;
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    virtual ~Renderer() = default;

    /// Tells which of preRender(), render() and postRender() it has.
    virtual FlowFlags steps() const { return flow::render; }

    /// Brings its commands up to date after `changes`. If that alters what render() would submit,
    /// rather than only the commands' contents, it has to call context.rebuildList().
    virtual void refresh(RenderContext& /*context*/, const Node& /*node*/, FlowFlags /*changes*/) {}

    /// These run before the node's attachments, before its children, and after them, once for each camera.
    virtual void preRender(RenderContext& /*context*/, const Node& /*node*/) {}
    virtual void render(RenderContext& /*context*/, const Node& /*node*/) {}
    virtual void postRender(RenderContext& /*context*/, const Node& /*node*/) {}
    /// This runs in place of those three, for a node that is not visible.
    virtual void renderHidden(RenderContext& /*context*/, const Node& /*node*/) {}

    /// Only sprites show frames.
    virtual void showFrame(NodeTree& /*tree*/, NodeId /*id*/, const SpriteFrame& /*frame*/) {}
    /// Gives the last frame that showFrame() was given, or null.
    virtual const SpriteFrame* shownFrame() const { return nullptr; }
};

}  // namespace quadshot
