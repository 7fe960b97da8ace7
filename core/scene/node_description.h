#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/base/color.h"
#include "core/draw/command.h"
#include "core/scene/budget.h"
#include "core/scene/node_props.h"
#include "core/scene/passes.h"
#include "core/scene/skip_cause.h"
#include "core/scene/transform.h"

namespace quadshot {

class Action;
struct Component;
struct SpriteFrame;

struct Repetition {
    int count = 1;
    int columns = 1;
    Vec2 step{};
    Vec2 rowStep{};

    Vec2 offsetOf(int copy) const {
        const int row = copy / columns;
        return static_cast<float>(copy % columns) * step + static_cast<float>(row) * rowStep;
    }
};

/// Most nodes do without these, which are kept apart so that nodes stay small.
struct NodeExtras {
    std::vector<std::shared_ptr<const Action>> actions;
    /// The node's actions can show these frames.
    std::vector<const SpriteFrame*> frames;
    std::vector<std::shared_ptr<const Component>> components;
    /// It is hidden in frame 0, and a clip may show it.
    bool appearsLater = false;
    std::optional<Budget> budget;
    /// The node's renderer is known to be in this vertex buffer, counted from 0.
    std::optional<int> vertexBuffer;
    std::optional<Passes> passes;
    /// It has a renderer that draws nothing now, and that cannot wait for a pass.
    bool interruptsPasses = false;
    /// The node follows this bone of the nearest skeleton above it.
    std::string bone;
    /// This says why the node lacks something that the engine would draw. It is empty if nothing is lacking.
    std::string skipped;
    SkipCause skipCause = SkipCause::Marked;
};

/// This is a node as it is written, with every default and reference resolved. Copies and users of a template share
/// one.
struct NodeDescription {
    std::string name;
    /// The position is in the scene's own file.
    TextPosition writtenAt;
    /// The node was made from this node of an editor's document, if from any.
    NodeId documentNode = noNode;
    int localZ = 0;
    float globalZ = 0;
    bool cascadeOpacity = false;
    bool cascadeColor = false;
    bool visible = true;
    bool layered = false;
    /// A stencil or a render texture's content is an attachment. It is part of its parent, and is drawn before the
    /// children and outside any cascade.
    bool isAttachment = false;
    /// Its parent's type made it, as a tile map makes its layers, so no file spells it out.
    bool isImplicit = false;
    /// It takes no transform from its parent, as it is the space of a render texture.
    bool resetsTransform = false;
    /// No batch spans its start or its end. The number orders it as a globalZ would, with all that is below it.
    std::optional<int> renderRoot;
    int sortingOrder = 0;
    /// The node takes this many vertices of the engine's buffers, though it draws nothing.
    int reservedVertices = 0;

    Transform transform;
    std::optional<Vec2> normalizedPosition;
    /// Alpha is the opacity.
    Color color;
    std::optional<std::uint32_t> cameraMask;
    Repetition repeat;
    std::unique_ptr<NodeExtras> extras;
    std::vector<NodeDescription*> children;

    /// It describes this many nodes of the built tree.
    double instances = 0;
    /// The deepest of those nodes lies at this depth, counted from 1.
    int depth = 1;

    /// Gives null for a plain Node.
    const NodeProps* props() const { return props_.get(); }
    /// Gives null unless the node is of that type.
    template <typename Props>
    const Props* as() const {
        return dynamic_cast<const Props*>(props());
    }
    template <typename Props>
    void setProps(Props props) {
        traits_ = props.traits();
        props_ = std::make_shared<const Props>(std::move(props));
    }

    void takePropsOf(const NodeDescription& other) {
        traits_ = other.traits_;
        props_ = other.props_;
    }
    const NodeTraits& traits() const { return traits_; }
    /// Gives what the node goes by in a path.
    std::string_view label() const { return name.empty() ? traits_.type : name; }
    NodeExtras& extra() {
        if (!extras) extras = std::make_unique<NodeExtras>();
        return *extras;
    }

private:
    std::shared_ptr<const NodeProps> props_;
    NodeTraits traits_;
};

}  // namespace quadshot
