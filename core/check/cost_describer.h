#pragma once

#include "core/analysis/explanation.h"

namespace quadshot {

/// Says where the draw calls of the current frame come from, for any number of its subtrees.
class CostDescriber {
public:
    CostDescriber(const LoadedScene& scene, std::string explainCommand);

    /// Gives the draws that contain any node of a subtree, or with noNode all of them. Repeats are folded, and the
    /// longest runs are kept.
    std::vector<std::string> describe(NodeId root, std::size_t maxLines);

private:
    std::string pointerToExplain() const;

    const LoadedScene& scene_;
    std::string explainCommand_;
    std::vector<DrawInfo> draws_;
    /// For each command, this has its node and the index of its draw. It is sorted, so a subtree's commands are
    /// together.
    std::vector<std::pair<NodeId, std::size_t>> drawsByNode_;
    /// This says how many more commands may be looked at. Nested subtrees would otherwise go through the same ones many
    /// times.
    std::size_t workLeft_ = 0;
};

}  // namespace quadshot
