#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/base/color.h"
#include "core/draw/command.h"
#include "core/scene/budget.h"
#include "core/scene/node_props.h"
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

/// What most nodes do without, kept apart so that they stay small.
struct NodeExtras {
    std::vector<std::shared_ptr<const Action>> actions;
    /// Those that its actions can show.
    std::vector<const SpriteFrame*> frames;
    std::vector<std::shared_ptr<const Component>> components;
    /// It is hidden in frame 0, and a clip may show it.
    bool appearsLater = false;
    std::optional<Budget> budget;
    /// The vertex buffer that its renderer is known to be in, from 0.
    std::optional<int> vertexBuffer;
    /// The bone that it follows, of the nearest skeleton above it.
    std::string bone;
    /// Why the node lacks something that the engine would draw; empty if it does not.
    std::string skipped;
    SkipCause skipCause = SkipCause::Marked;
};

/// A node as it is written, with every default and reference resolved. Copies and users of a template share one.
struct NodeDescription {
    std::string name;
    /// In the scene's own file.
    TextPosition writtenAt;
    /// The node of an editor's document that it was made from, if any.
    NodeId documentNode = noNode;
    int localZ = 0;
    float globalZ = 0;
    bool cascadeOpacity = false;
    bool cascadeColor = false;
    bool visible = true;
    bool layered = false;
    /// A stencil or a render texture's content: part of its parent, drawn before the children and outside any cascade.
    bool isAttachment = false;
    /// Its parent's type made it, as a tile map makes its layers, so no file spells it out.
    bool isImplicit = false;
    /// It takes no transform from its parent, as it is the space of a render texture.
    bool resetsTransform = false;
    /// No batch spans its start or its end. The number orders it as a globalZ would, with all that is below it.
    std::optional<int> renderRoot;
    int sortingOrder = 0;
    /// What it takes of the engine's vertex buffers though it draws nothing.
    int reservedVertices = 0;

    Transform transform;
    std::optional<Vec2> normalizedPosition;
    /// Alpha is the opacity.
    Color color;
    std::optional<std::uint32_t> cameraMask;
    Repetition repeat;
    std::unique_ptr<NodeExtras> extras;
    std::vector<NodeDescription*> children;

    /// How many nodes of the built tree it describes.
    double instances = 0;
    /// How deep the deepest of them lies, from 1.
    int depth = 1;

    /// Null for a plain Node.
    const NodeProps* props() const { return props_.get(); }
    /// Null unless the node is of that type.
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
    /// What the node goes by in a path.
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
