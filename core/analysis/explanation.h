#pragma once

#include "core/analysis/statistics.h"

namespace quadshot {

/// A draw call in words, which outlive its frame.
struct DrawInfo {
    /// In drawing order, each once.
    std::vector<std::string> nodes{};
    /// Empty if it has none.
    std::string texture{};
    std::size_t vertices = 0;
    Reasons reasons{};
    /// One for each reason, with both values: "texture ui.png -> font.png".
    std::vector<std::string> details{};
    /// "resets a clip" or "draws a clip's shape"; empty for a draw that shows.
    std::string_view role{};

    /// "texture ui.png -> font.png at /list/item[3]/price".
    std::string why() const;
    Json toJson() const;
};

/// Which of its nodes a DrawInfo names.
enum class NodesNamed : std::uint8_t { All, First };

std::vector<DrawInfo> describeDraws(const LoadedScene& scene, NodesNamed named = NodesNamed::All);

/// `period` draws from `first` on, which then come `times` in all, for other copies of the same nodes.
struct DrawRun {
    std::size_t first = 0;
    std::size_t period = 1;
    std::size_t times = 1;
};

std::vector<DrawRun> foldRepeats(std::span<const DrawInfo> draws);

struct SubtreeCost {
    NodeId root = noNode;
    std::string path;
    Statistics cost;
    /// How many other subtrees have its path but for the indices. It is the most expensive of them.
    std::size_t alike = 0;
};

/// The most expensive subtrees of the current frame, in falling order.
std::vector<SubtreeCost> mostExpensiveSubtrees(const LoadedScene& scene, std::size_t max);

/// A layer's mask by the number of its bit, "25", if it has just one.
std::string layerName(std::uint32_t mask);

/// "/list/item[3]" as "/list/item".
std::string withoutIndices(std::string_view path);

}  // namespace quadshot
