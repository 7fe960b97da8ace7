#include "core/report/frame_steps.h"

#include <algorithm>
#include <climits>
#include <cstdint>
#include <deque>
#include <future>
#include <string>
#include <utility>

#include "core/image/reduce.h"
#include "core/image/thumbnail.h"
#include "core/platform/background.h"
#include "core/report/html.h"

namespace quadshot {
namespace {

struct PendingPatch {
    std::size_t step;
    PixelBox box;
    std::future<std::string> url;
};

std::size_t pixelsOf(const std::deque<PendingPatch>& patches) {
    std::size_t pixels = 0;
    for (const PendingPatch& patch : patches) pixels += Size{patch.box.width(), patch.box.height()}.area();
    return pixels;
}

std::future<std::string> startEncoding(Image patch, std::size_t maxBytes) {
    // The page stretches a patch over its box.
    if (patch.isFlat()) patch = patch.cropped({0, 0, 1, 1});
    constexpr std::size_t pixelsWorthAThread = 30'000;
    const bool isLarge = patch.size().area() >= pixelsWorthAThread;
    auto encode = [patch = std::move(patch), maxBytes] {
        return imageUrl(encodeWithin(patch, {.longestSide = INT_MAX, .bytes = maxBytes}));
    };
    return isLarge ? inBackground(std::move(encode)) : std::async(std::launch::deferred, std::move(encode));
}

}  // namespace

Json boxToJson(const PixelBox& box) {
    return Json::Array{box.x0, box.y0, box.width(), box.height()};
}

FrameSteps paintFrameSteps(DrawList list, Backend& backend) {
    constexpr std::size_t maxPictures = 1000;
    // Base64 has four characters for three bytes.
    constexpr std::size_t exactCharacters = std::size_t{8'000'000} * 4 / 3;
    constexpr std::size_t mostCharactersOfPixel = 6;
    constexpr std::size_t reducedBytes = 3'000;
    const std::size_t count = list.draws.size();
    FrameSteps result{.steps = std::vector<FrameSteps::Step>(count + 1), .stride = count / (maxPictures + 1) + 1};
    list.overlay = nullptr;
    backend.beginFrame(list);

    Image shown(list.size);
    std::size_t spent = 0;
    std::deque<PendingPatch> pending;
    const auto finishUntil = [&](std::size_t left) {
        for (; pending.size() > left; pending.pop_front()) {
            std::string url = pending.front().url.get();
            spent += url.size();
            result.steps[pending.front().step].patch =
                Json::Object{{"box", boxToJson(pending.front().box)}, {"url", std::move(url)}};
        }
    };
    std::size_t painted = 0;
    for (std::size_t end = 0; end <= count; ++end) {
        if (end % result.stride != 0 && end != count) continue;
        const std::size_t first = std::exchange(painted, end);
        backend.execute(list, first, end);
        Backend::FramePart part = backend.finishChanges(list);
        PixelBox box = end == 0 ? part.box : boxOfChanges(shown, part.pixels, part.box);
        shown.paste(part.pixels, part.box.x0, part.box.y0);
        if (box.empty() || end - first == 1) {
            for (std::size_t step = first + 1; step <= end; ++step) result.steps[step].changesPixels = !box.empty();
        }

        // Pictures that are still being encoded may have spent the room already.
        while (!pending.empty() && spent < exactCharacters &&
               spent + mostCharactersOfPixel * pixelsOf(pending) >= exactCharacters)
            finishUntil(pending.size() - 1);
        // Once the room for exact pictures is spent, only the finished frame is exact.
        const bool hasRoom = spent < exactCharacters;
        if (end == count && !hasRoom) box = PixelBox::of(list.size);
        if (box.empty()) continue;
        if (box != part.box) {
            // The part is freed first, as both may be as large as the frame.
            part.pixels = {};
            part.pixels = shown.cropped(box);
        }
        pending.push_back(
            {end, box, startEncoding(std::move(part.pixels), hasRoom || end == count ? SIZE_MAX : reducedBytes)});
        // The number is fixed, so that the page does not depend on the cores.
        constexpr std::size_t maxPending = 4;
        finishUntil(maxPending);
        // An encoder takes more memory than its picture does.
        constexpr std::size_t maxPendingPixels = 8'000'000;
        while (pixelsOf(pending) > maxPendingPixels) finishUntil(pending.size() - 1);
    }
    finishUntil(0);
    return result;
}

}  // namespace quadshot
