#include "core/report/explain_text.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/advice.h"
#include "core/analysis/other_platforms.h"
#include "core/analysis/texture_costs.h"
#include "core/base/byte_units.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

std::string drawLine(std::size_t index, const DrawInfo& draw, std::string_view margin) {
    std::string line = draw.why();
    if (draw.reasons == Reasons{} && !draw.texture.empty()) line += ", with " + draw.texture;
    if (draw.nodes.size() > 1) line += fmt::format(" (+{})", counted(draw.nodes.size() - 1, "node"));
    return fmt::format("{:6} {:8}  {}{}\n", index + 1, draw.vertices, margin, printable(line));
}

std::string textureLines(std::span<const TextureCost> textures, bool fold) {
    constexpr std::size_t maxTextures = 10;
    if (textures.empty()) return "";
    const std::size_t listed = fold ? std::min(textures.size(), maxTextures) : textures.size();
    std::string text = "\n     bytes  used  texture\n";
    for (const TextureCost& texture : textures.first(listed)) {
        text += fmt::format("{:>10} {:>5}  {}\n", inByteUnits(static_cast<double>(texture.bytes)),
                            texture.percentUsed(), printable(texture.label()));
    }
    if (listed == textures.size()) return text;
    double rest = 0;
    for (const TextureCost& texture : textures.subspan(listed)) rest += static_cast<double>(texture.bytes);
    return text +
           fmt::format("{:>10} {:5}  {} more, which --all lists\n", inByteUnits(rest), "", textures.size() - listed);
}

}  // namespace

std::string writeExplanation(const LoadedScene& scene, std::span<const DrawInfo> draws, std::string_view plan,
                             bool fold) {
    constexpr std::size_t maxSubtrees = 8;
    std::string text = fmt::format("{}, frame {}: {} ({} as {} batches, {} with --batching optimized)\n",
                                   printable(scene.description.file), scene.director.frame().number,
                                   counted(draws.size(), "draw call"), drawCallsUnder(scene, Batching::Engine),
                                   scene.description.target(), drawCallsUnder(scene, Batching::Optimized));
    if (const auto count = drawCallsWithoutDynamicAtlas(scene)) {
        text +=
            fmt::format("{} without the dynamic atlas, as in a mini-game or an app; --platform says which yours is\n",
                        counted(*count, "draw call"));
    }
    text += plan;
    if (!draws.empty()) text += "\n  draw vertices  why it began\n";
    for (const DrawRun& run : fold ? foldRepeats(draws) : std::vector{DrawRun{0, draws.size()}}) {
        for (std::size_t i = run.first; i < run.first + run.period; ++i)
            text += drawLine(i, draws[i], run.times > 1 ? "| " : "");
        if (run.times > 1)
            text += fmt::format("{:17}x{}, up to draw {}\n", "", run.times, run.first + run.times * run.period);
    }
    const std::vector<SubtreeCost> subtrees = mostExpensiveSubtrees(scene, maxSubtrees);
    if (!subtrees.empty()) text += "\n draws vertices  subtree\n";
    for (const SubtreeCost& subtree : subtrees) {
        text += fmt::format("{:6} {:8}  {}{}\n", subtree.cost.drawCalls, subtree.cost.vertices, printable(subtree.path),
                            subtree.alike > 0 ? fmt::format(" (and {} like it)", subtree.alike) : "");
    }
    return text + textureLines(texturesByBytes(scene), fold);
}

}  // namespace quadshot
