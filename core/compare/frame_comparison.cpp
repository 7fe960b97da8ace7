#include "core/compare/frame_comparison.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "core/analysis/blank_frame.h"
#include "core/analysis/draw_changes.h"
#include "core/base/text.h"
#include "core/check/drawn_there.h"
#include "core/check/golden_test.h"
#include "core/image/encode.h"
#include "core/render/painter.h"

namespace quadshot {
namespace {

constexpr std::size_t maxFramesTold = 8;

/// This is one version's side of a frame.
struct Shot {
    /// It is null if the version lacks the scene.
    std::shared_ptr<const Image> image{};
    Statistics statistics{};
};

Shot shoot(LoadedScene* scene, int number, const ChooseBackend& backendFor) {
    if (scene == nullptr) return {};
    const Frame& frame = scene->director.advanceTo(scene->frameOfGolden(number));
    // The versions take turns at the back end, so a painter can keep nothing there for its next frame.
    return {Painter(backendFor(*scene), scene->director.takesShortCuts).paint(frame.list), FrameCounter().count(frame)};
}

std::string describeCounts(const Statistics& before, const Statistics& now) {
    std::vector<std::string> changes;
    for (const std::string_view name : statisticNames) {
        if (before.value(name) != now.value(name))
            changes.push_back(fmt::format("{} {} -> {}", name, before.value(name).value(), now.value(name).value()));
    }
    return joined(changes, ", ");
}

std::string leadFor(int frame) {
    return frame != 0 ? fmt::format("frame {}: ", frame) : "";
}

Pictures picturesOf(const Shot& before, const Shot& now, int number) {
    const auto pngOf = [](const Shot& shot) { return shot.image ? encodePng(*shot.image) : ""; };
    const std::string png = pngOf(now);
    const bool isSame = before.image && now.image && *before.image == *now.image;
    return {fmt::format("frame {}", number), isSame ? png : pngOf(before), png};
}

}  // namespace

std::string describePixels(const Image& before, const Image& now, const Tolerance& tolerance) {
    if (before.size() != now.size())
        return fmt::format("the frame was {} x {}, and is {} x {}", before.size().width, before.size().height,
                           now.size().width, now.size().height);
    const ImageDifference difference = compareImages(before, now, tolerance);
    return difference.within(tolerance) ? "" : describe(difference, tolerance);
}

std::optional<Finding> findBeyondTolerance(const Image& before, const Image& now, const GoldenSettings& tolerance,
                                           int frame) {
    const std::string pixels = describePixels(before, now, tolerance.toleranceFor(now.size()));
    return pixels.empty() ? std::nullopt : std::optional(Finding{leadFor(frame) + pixels});
}

Finding describeRise(const LoadedScene& before, const LoadedScene& now, const std::string& frame) {
    constexpr std::size_t maxLines = 10;
    const std::vector<DrawInfo> drawsBefore = describeDraws(before, NodesNamed::First);
    const std::vector<DrawInfo> draws = describeDraws(now, NodesNamed::First);
    const Json record = recordDraws(drawsBefore);
    return Finding{
        fmt::format("{}draw calls rose from {} to {}", frame, drawsBefore.size(), draws.size()),
        {now.description.file, locateDrawChange(record, draws, now).value_or(now.description.root->writtenAt)},
        describeDrawChanges(record, draws, SIZE_MAX)}
        .withDetailsUpTo(maxLines);
}

FrameDifferences compareFrames(LoadedScene* before, LoadedScene* now, const FrameNumbers& frames,
                               const GoldenSettings& tolerance, const ChooseBackend& backendFor) {
    FrameDifferences found;
    std::size_t framesThatDiffer = 0;
    std::vector<std::string> untold;
    for (const int number : frames) {
        const Shot old = shoot(before, number, backendFor);
        const Shot shot = shoot(now, number, backendFor);
        found.drawCallsBefore = std::max(found.drawCallsBefore, old.statistics.drawCalls);
        found.drawCalls = std::max(found.drawCalls, shot.statistics.drawCalls);
        if (now != nullptr && number == frames.back()) warnIfBlank(*now, shot.image.get());
        if (before == nullptr || now == nullptr) {
            if (found.pictures.size() < maxFramesTold) found.pictures.push_back(picturesOf(old, shot, number));
            continue;
        }

        const std::string frame = leadFor(number);
        const std::string pixels = describePixels(*old.image, *shot.image, {});
        if (!pixels.empty() && !found.beyondTolerance)
            found.beyondTolerance = findBeyondTolerance(*old.image, *shot.image, tolerance, number);

        const std::string counts = describeCounts(old.statistics, shot.statistics);
        if (pixels.empty() && counts.empty()) {
            if (number == frames.back() && found.pictures.empty())
                found.pictures.push_back(picturesOf(old, shot, number));
            continue;
        }
        const bool isTold = ++framesThatDiffer <= maxFramesTold;
        std::vector<std::string>& lines = isTold ? found.lines : untold;
        if (!counts.empty()) lines.push_back(frame + counts);
        lines.push_back(frame + (pixels.empty() ? "the picture is the same" : pixels));
        if (!isTold) continue;
        found.pictures.push_back(picturesOf(old, shot, number));
        if (pixels.empty()) continue;
        const Image difference = paintDifference(*old.image, *shot.image);
        found.pictures.back().difference = encodePng(difference);
        if (old.image->size() == shot.image->size())
            found.pictures.back().drawnThere = nameDrawnThere(difference, *before, *now);
    }
    if (!untold.empty()) {
        found.lines.push_back("and " + counted(framesThatDiffer - maxFramesTold, "more frame"));
        foldUnder(found.lines.back(), std::move(untold), found.folded);
    }
    return found;
}

}  // namespace quadshot
