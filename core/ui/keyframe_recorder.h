#pragma once

#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "core/ui/camera_lowering.h"
#include "core/ui/renderer_lowering.h"

namespace quadshot::ui {

/// What a node of a document became at frame 0.
struct LoweredNode {
    /// Null if it never takes part in a frame.
    NodeDescription* description = nullptr;
    /// Where its anchor lies in the space of that description.
    Vec2 anchor{};
};

/// Where a description is, for a node whose parent has its anchor there.
Transform placementOf(const Document& document, NodeId id, Vec2 parentAnchor);

/// Follows a document that has been lowered through later frames, and writes what changes as keyframes.
class KeyframeRecorder {
public:
    /// `lowered` is by the document's ids.
    KeyframeRecorder(const Document& document, SceneDescription& scene, RendererLowering& renderers,
                     std::span<const LoweredNode> lowered, std::span<const LoweredCamera> cameras);

    /// Frames come in order.
    void record(int frame, std::span<const NodeId> changed);

private:
    /// All that decides what a node draws. Nodes that only move, turn or fade keep theirs.
    struct Appearance {
        const Component* renderer = nullptr;
        /// The values of the renderer's properties, and of those of the node that it draws from.
        std::vector<double> numbers{};
        std::vector<std::string> texts{};
        std::vector<std::pair<const void*, bool>> assets{};

        bool operator<(const Appearance& other) const {
            return std::tie(renderer, numbers, texts, assets) <
                   std::tie(other.renderer, other.numbers, other.texts, other.assets);
        }
    };
    struct Look {
        const NodeDescription* description;
        Vec2 anchor;
    };
    struct Followed {
        NodeDescription* description = nullptr;
        std::map<Appearance, Look> looks{};
        Look shown{};
        bool takesColor = true;
    };

    void record(int frame, NodeId id);
    Look lookOf(NodeId id);
    void append(NodeDescription& node, const Keyframe& keyframe);
    Appearance appearanceOf(NodeId id) const;

    const Document& document_;
    SceneDescription& scene_;
    RendererLowering& renderers_;
    std::vector<Followed> nodes_;
    std::span<const LoweredCamera> cameras_;
    std::size_t keyframes_ = 0;
    std::size_t looks_ = 0;
};

}  // namespace quadshot::ui
