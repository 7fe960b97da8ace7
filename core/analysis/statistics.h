#pragma once

#include "core/analysis/footprint.h"
#include "core/import/loader.h"

namespace quadshot {

/// What a frame, or one subtree in it, costs.
struct Statistics {
    int frame = 0;
    std::size_t drawCalls = 0;
    std::size_t vertices = 0;
    std::size_t commands = 0;
    std::size_t nodes = 0;
    std::size_t culled = 0;
    std::size_t textures = 0;
    std::size_t textureBytes = 0;
    /// Pixels filled over pixels in the frame, to three decimals.
    double overdraw = 0;
    /// For each Reason, the draw calls that it had a part in beginning.
    std::array<std::size_t, reasonNames.size()> breaks{};

    /// By a name from statisticNames, or one such as "breaks.texture". Nothing for any other.
    std::optional<double> value(std::string_view name) const;
    Json toJson() const;
};

/// Counts the frames of one scene, in order.
class FrameCounter {
public:
    /// The short cut is to count again only what has changed.
    explicit FrameCounter(bool takesShortCuts = true) : takesShortCuts_(takesShortCuts) {}

    Statistics count(const Frame& frame);

private:
    bool takesShortCuts_;
    Statistics last_;
    std::uint32_t lastVisit_ = 0;
    std::uint32_t lastBuilt_ = 0;
    /// For each of the list's commands, and the box that each draw's were clipped to.
    std::vector<double> areas_;
    std::vector<PixelBox> boxes_;
};

/// One result for each root, counting the draws that hold any of its nodes.
std::vector<Statistics> countSubtrees(const Frame& frame, const NodeTree& tree, std::span<const NodeId> roots);

/// The statistics document without its "frames".
Json describeScene(const LoadedScene& scene);

}  // namespace quadshot
