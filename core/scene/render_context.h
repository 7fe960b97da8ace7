#pragma once

#include <optional>

#include "core/draw/engines/engine_profile.h"
#include "core/draw/render_queue.h"
#include "core/scene/camera.h"
#include "core/scene/node_paths.h"
#include "core/scene/texture_binder.h"

namespace quadshot {

/// A layered root holds this submission back.
struct LayeredSubmission {
    Submission submission;
    std::uint16_t layer = 0;
    /// These count the nodes before it that were drawn in their turn, and the root's children before it.
    std::uint32_t stretch = 0;
    std::uint32_t row = 0;
};

/// This is all that one layered root holds back.
struct HeldBack {
    std::vector<LayeredSubmission> submissions;
    std::uint32_t stretch = 0;
    std::uint32_t row = 0;
};

/// The steps of the render flow work with this: the tree, the camera whose turn it is, and its queue.
class RenderContext {
public:
    RenderContext(NodeTree& nodes, const EngineProfile& engine, Size frame, MaterialTable& materials, std::string file,
                  Diagnostics& diagnostics);

    /// Tells whether the node's commands go to this camera's queue.
    bool takes(const Node& node) const {
        return engine.batchesBeforeCameras || (node.cameraMask & camera.view.cameraFlags) != 0;
    }
    /// Runs the engine's culling test on the node's content box.
    bool isOnScreen(const Node& node) const;

    void submit(const Node& node, decltype(Submission::what) what, float globalZ);
    void submit(const Node& node, decltype(Submission::what) what) { submit(node, what, node.description->globalZ); }
    /// Queues it, unless a layered root holds it back.
    void submitInLayer(const Submission& submission, std::uint16_t layer) {
        if (heldBack == nullptr) return queue.submit(submission);
        heldBack->submissions.push_back({submission, layer, heldBack->stretch, heldBack->row});
    }
    void rebuildList() { tree.structureChanged = true; }

    SourceLocation locationOf(NodeId id) const { return {file_, tree[id].description->writtenAt, paths.of(id)}; }
    bool wants(Warning kind) const { return diagnostics_.wants(kind); }
    void warn(Warning kind, NodeId id, const std::string& message);

    NodeTree& tree;
    const NodePaths paths;
    const EngineProfile& engine;
    const Size frameSize;
    const CameraView defaultCamera;
    TextureBinder binder;

    /// Counts visits from 1.
    std::uint32_t visit = 0;
    CameraView camera;
    RenderQueue queue;
    /// While this is above 0, submissions are dropped.
    int muted = 0;
    int openScissors = 0;
    /// This is set while a layered root's children are walked.
    HeldBack* heldBack = nullptr;
    /// These layered roots have been warned about, and need no further checks.
    std::vector<NodeId> rootsThatSwap;

    std::vector<NodeId> culled;

private:
    std::string file_;
    Diagnostics& diagnostics_;
};

}  // namespace quadshot
