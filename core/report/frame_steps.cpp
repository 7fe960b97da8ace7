#include "core/report/frame_steps.h"

#include <algorithm>
#include <climits>
#include <cstdint>
#include <utility>

#include "core/image/reduce.h"
#include "core/image/thumbnail.h"
#include "core/report/html.h"

namespace quadshot {

Json boxToJson(const PixelBox& box) {
    return Json::Array{box.x0, box.y0, box.width(), box.height()};
}

FrameSteps paintFrameSteps(DrawList list, Backend& backend) {
    constexpr std::size_t maxPictures = 1000;
    constexpr std::size_t exactBytes = 8'000'000;
    constexpr std::size_t reducedBytes = 3'000;
    const std::size_t count = list.draws.size();
    FrameSteps result{.steps = std::vector<FrameSteps::Step>(count + 1), .stride = count / (maxPictures + 1) + 1};
    list.overlay = nullptr;
    backend.beginFrame(list);

    Image shown(list.size);
    std::size_t spent = 0;
    std::size_t painted = 0;
    for (std::size_t end = 0; end <= count; ++end) {
        if (end % result.stride != 0 && end != count) continue;
        const std::size_t first = std::exchange(painted, end);
        backend.execute(list, first, end);
        const Backend::FramePart part = backend.finishChanges(list);
        PixelBox box = end == 0 ? part.box : boxOfChanges(shown, part.pixels, part.box);
        shown.paste(part.pixels, part.box.x0, part.box.y0);
        if (box.empty() || end - first == 1) {
            for (std::size_t step = first + 1; step <= end; ++step) result.steps[step].changesPixels = !box.empty();
        }

        // Once the room for exact pictures is spent, only the finished frame is exact.
        const bool hasRoom = spent < exactBytes;
        if (end == count && !hasRoom) box = PixelBox::of(list.size);
        if (box.empty()) continue;
        const std::string file = encodeWithin(
            shown.cropped(box), {.longestSide = INT_MAX, .bytes = hasRoom || end == count ? SIZE_MAX : reducedBytes});
        spent += file.size();
        result.steps[end].patch = Json::Object{{"box", boxToJson(box)}, {"url", imageUrl(file)}};
    }
    return result;
}

}  // namespace quadshot
