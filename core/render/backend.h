#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "core/base/diagnostics.h"
#include "core/base/invariant.h"
#include "core/draw/draw_list.h"
#include "core/image/image.h"
#include "core/render/unseen_draws.h"

namespace quadshot {

/// Two back ends of one kind give nearly the same pixels.
enum class BackendKind : std::uint8_t { Gl, Cpu };

/// The name of our own renderer starts with this.
constexpr std::string_view cpuRendererName = "quadshot cpu";

/// `renderer` is what Backend::renderer() gave, in this run or in the one that made a golden.
constexpr BackendKind kindOfRenderer(std::string_view renderer) {
    return renderer.starts_with(cpuRendererName) ? BackendKind::Cpu : BackendKind::Gl;
}

/// Turns draw lists into pixels, one draw for one draw. It keeps textures and programs from scene to scene.
class Backend {
public:
    Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    /// Names all that can change a pixel, such as the driver and the CPU's features. Goldens record it.
    virtual std::string renderer() const = 0;

    /// Tells whether it pays to reorder commands so that more of them merge.
    virtual bool gainsFromFewerDraws() const = 0;

    /// Clears the frame to the list's colour, and fills the render textures that it takes over from earlier frames.
    virtual void beginFrame(const DrawList& list) = 0;
    /// Draws from `first` up to but not including `end`, with the clears before each and those after the list's last.
    virtual void execute(const DrawList& list, std::size_t first, std::size_t end) = 0;
    /// Draws the overlay, if there is one, and returns the frame with straight alpha. More draws may follow.
    virtual Image finishFrame(const DrawList& list) = 0;

    /// This holds some pixels of the frame, and their place from its top left.
    struct FramePart {
        PixelBox box;
        Image pixels;
    };
    /// The list must have no overlay. This is finishFrame(), but may leave out what no draw has reached since the last
    /// call.
    virtual FramePart finishChanges(const DrawList& list) { return {PixelBox::of(list.size), finishFrame(list)}; }

    /// Keeps the frame's colour so far, and brings it back in a later frame of the same size.
    virtual void saveColor() = 0;
    virtual void restoreColor() = 0;

    /// Says that the frame that has just begun is a scene's last, and is finished once. The back end may then free the
    /// pixels of its images as it goes, and at its end the frame, the saved colour and the textures.
    virtual void saveMemory() {}

    /// Counts the draws since the back end was opened.
    virtual std::size_t drawsIssued() const = 0;

    /// Paints a list exactly as it is, with no short cut.
    Image paint(const DrawList& list) {
        beginFrame(list);
        execute(list, 0, list.draws.size());
        return finishFrame(list);
    }

    /// Says whether any pixel of a box is needed. Its rows count from the bottom.
    using WantedPart = std::function<bool(const PixelBox&)>;
    /// Tells whether paintPart() leaves work out. If it does not, each band costs as much as the whole frame.
    virtual bool paintsOnlyParts() const { return false; }
    /// Gives the pixels of paint() that are in the band, whose rows count from the bottom. Those that are not wanted,
    /// or lie above the frame, may be left with any colour. The band is as wide as the frame, and cuts no tile.
    virtual void paintPart(const DrawList& list, const PixelBox& band, const WantedPart& /*isWanted*/, Image& picture) {
        picture = paint(list);
        if (band != PixelBox::of(list.size)) picture = picture.cropped(band.flipped(list.size.height));
    }

protected:
    /// beginFrame() calls this.
    void paintEarlierTargets(const DrawList& list) {
        for (const auto& earlier : list.earlierTargets) execute(*earlier, 0, earlier->draws.size());
    }

    /// Calls `clear(view, clear)` and `draw(draw)` for each step that execute() has to take.
    template <typename ClearStep, typename DrawStep>
    static void forEachStep(const DrawList& list, std::size_t first, std::size_t end, ClearStep clear, DrawStep draw) {
        QUADSHOT_ASSERT(first <= end && end <= list.draws.size());
        auto next = std::ranges::lower_bound(list.clears, first, {}, &ClearOperation::beforeDraw);
        const auto clearBefore = [&](std::size_t index) {
            for (; next != list.clears.end() && next->beforeDraw == index; ++next)
                clear(list.views[next->view], next->clear);
        };
        for (std::size_t index = first; index < end; ++index) {
            clearBefore(index);
            const Draw& each = list.draws[index];
            QUADSHOT_ASSERT(each.count > 0 && each.first + each.count <= list.commands.size());
            QUADSHOT_ASSERT(each.state.view < list.views.size());
            if (!list.views[each.state.view].refuses(*each.material) && !isLargeAndUnseen(list, each)) draw(each);
        }
        if (end == list.draws.size()) clearBefore(end);
    }
};

}  // namespace quadshot
