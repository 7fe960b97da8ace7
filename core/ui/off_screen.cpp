#include "core/ui/off_screen.h"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "core/ui/camera_lowering.h"

namespace quadshot::ui {
namespace {

/// This is an upright box in the world.
struct WorldBox {
    Vec2 low{-std::numeric_limits<float>::max()};
    Vec2 high = -low;

    static WorldBox of(const Rect& rect) { return {rect.origin(), rect.origin() + rect.size()}; }
    WorldBox within(const WorldBox& other) const { return {glm::max(low, other.low), glm::min(high, other.high)}; }
    Vec2 size() const { return high - low; }
};

/// This is what one camera shows.
struct CameraView {
    std::uint32_t mask = everyCamera;
    /// It is absent for a camera that looks at a world, where things come into view as the camera moves.
    std::optional<WorldBox> box;
};

std::vector<CameraView> viewsOf(const Document& document, const Screen& screen) {
    const auto around = [&](NodeId id, Vec2 size) {
        const Vec2 center = document.worldMatrix(id)[3];
        return WorldBox{center - size / 2.F, center + size / 2.F};
    };
    std::vector<CameraView> views;
    if (screen.canvas == Document::top) views.push_back({everyCamera, around(screen.canvas, screen.shown)});
    for (const NodeId id : document.activeNodes()) {
        const auto* camera = document[id].find<Camera>();
        if (camera == nullptr) continue;
        const bool isFlat = (camera->alignsWithScreen || camera->orthographic) && document[id].angles == Vec3(0) &&
                            camera->viewport == Rect{0, 0, 1, 1} && !camera->target.isSet();
        views.push_back({camera->cullingMask, {}});
        if (isFlat) views.back().box = around(id, orthographicViewOf(*camera, screen));
    }
    if (views.empty() && screen.canvas != noNode) views.push_back({everyCamera, around(screen.canvas, screen.shown)});
    std::stable_partition(views.begin(), views.end(), [](const CameraView& view) { return view.box.has_value(); });
    return views;
}

class ItemPlacer {
public:
    ItemPlacer(const Document& document, const Screen& screen, std::span<const PlacedText> texts)
        : document_(document), screen_(screen), views_(viewsOf(document, screen)) {
        for (const PlacedText& text : texts) {
            const WorldBox piece = WorldBox::of(text.box);
            WorldBox& whole = texts_.try_emplace(text.owner, piece).first->second;
            whole = {glm::min(whole.low, piece.low), glm::max(whole.high, piece.high)};
        }
    }

    /// This is what a node takes from those above it.
    struct Surroundings {
        Affine world{1};
        WorldBox window{};
        std::uint32_t mask = 1;
        glm::bvec2 scrolls{false};
    };

    /// Tells whether the node is a control or holds one.
    bool visit(NodeId id, Surroundings around) {
        const Node& node = document_[id];
        if (!node.active || node.opacity() == 0) return false;
        around.world = compose(around.world, node.localMatrix());
        around.mask = node.cameraMask.value_or(around.mask);
        if (const auto content = scrolling_.find(id); content != scrolling_.end())
            around.scrolls = around.scrolls || content->second;
        if (const auto* view = node.find<ScrollView>()) scrolling_[view->content] = view->scrolls;

        const WorldBox own = WorldBox::of(boundsOf(around.world, node.corner(), node.size));
        const auto* button = node.find<Button>();
        const bool takesInput = node.find<Slider>() != nullptr || node.find<EditBox>() != nullptr;
        const bool isControl = button != nullptr || takesInput;
        if (isControl) {
            place(id, own, around, true);
        } else if (const auto text = texts_.find(id); text != texts_.end()) {
            place(id, text->second, around, false);
        }
        if (const auto* mask = std::get_if<Mask>(node.renderer()); mask != nullptr && !mask->inverted)
            around.window = around.window.within(own);
        bool holdsControl = false;
        for (const NodeId child : node.children) holdsControl = visit(child, around) || holdsControl;
        // A panel often has such a Button only to stop touches, and must not speak for the controls on it.
        if (holdsControl && !takesInput && button != nullptr && button->transition == Button::Transition::None)
            items.erase(id);
        return isControl || holdsControl;
    }

    ScreenItems items;

private:
    void place(NodeId id, const WorldBox& whole, const Surroundings& around, bool isControl) {
        const WorldBox box = whole.within(around.window);
        const auto view =
            std::ranges::find_if(views_, [&](const CameraView& each) { return (each.mask & around.mask) != 0; });
        if (view == views_.end() || !view->box || box.size().x <= 0 || box.size().y <= 0) return;
        const WorldBox& shown = *view->box;
        const Vec2 frame = screen_.frame.vector();
        const Vec2 pixelsPerUnit = frame * screen_.viewport.size() / shown.size();
        const Vec2 bar = frame * screen_.viewport.origin();
        // A text's box has room around its letters, and a control's picture has a soft rim.
        const Vec2 slack = glm::max(glm::min(box.size().x, box.size().y) / 10, 1.F) * pixelsPerUnit;
        const auto past = [&](const Insets& insets) {
            const Vec2 low = (shown.low - box.low) * pixelsPerUnit + glm::max(insets.low - bar, 0.F);
            const Vec2 high = (box.high - shown.high) * pixelsPerUnit + glm::max(insets.high - bar, 0.F);
            return Insets{low * glm::step(slack, low), high * glm::step(slack, high)};
        };
        constexpr float backdropShare = 0.9F;
        const bool isBackdrop = isControl && glm::all(glm::greaterThanEqual(box.size(), shown.size() * backdropShare));
        items[id] = {isControl, past({}), past(screen_.insets), around.scrolls || glm::bvec2(isBackdrop)};
    }

    const Document& document_;
    const Screen& screen_;
    std::vector<CameraView> views_;
    std::map<NodeId, WorldBox> texts_;
    /// These are the axes along which the content of each ScrollView moves.
    std::map<NodeId, glm::bvec2> scrolling_;
};

/// Gives "12 pixels at the top" for the edge that is passed furthest, or nothing if none is passed.
std::string furthestEdge(const Insets& past, glm::bvec2 isFree) {
    const Vec2 counts(glm::not_(isFree));
    const Vec2 low = past.low * counts;
    const Vec2 high = past.high * counts;
    const std::array edges{std::pair(low.x, "left"), std::pair(low.y, "bottom"), std::pair(high.x, "right"),
                           std::pair(high.y, "top")};
    const auto [pixels, edge] = std::ranges::max(edges, {}, [](const auto& each) { return each.first; });
    return pixels > 0 ? fmt::format("{:.0f} pixels at the {}", pixels, edge) : "";
}

}  // namespace

ScreenItems placeOnScreen(const Document& document, const Screen& screen, std::span<const PlacedText> texts) {
    ItemPlacer placer(document, screen, texts);
    placer.visit(Document::top, {});
    return std::move(placer.items);
}

bool hasItemOffScreen(const ScreenItems& items) {
    return std::ranges::any_of(
        items, [](const auto& each) { return !furthestEdge(each.second.pastSafeArea, each.second.isFree).empty(); });
}

void warnOfItemsOffScreen(const Document& document, const ScreenItems& designed, const ScreenItems& shown,
                          Diagnostics& diagnostics) {
    // A control speaks for its own caption.
    std::set<NodeId> isCovered;
    for (const NodeId id : document.activeNodes()) {
        const auto before = designed.find(id);
        const auto now = shown.find(id);
        if (isCovered.contains(document[id].parent)) isCovered.insert(id);
        if (isCovered.contains(id) || before == designed.end() || now == shown.end()) continue;
        if (!furthestEdge(before->second.pastFrame, glm::bvec2(false)).empty()) continue;
        const ScreenItem& item = now->second;
        const glm::bvec2 isFree = item.isFree || before->second.isFree;
        const std::string covered = furthestEdge(item.pastSafeArea, isFree);
        if (covered.empty()) continue;
        const std::string cut = furthestEdge(item.pastFrame, isFree);
        const std::string message = fmt::format(
            "the {} is whole at the design resolution, but here it reaches past the {} by {}",
            item.isControl ? "control" : "text", cut.empty() ? "safe area" : "screen", cut.empty() ? covered : cut);
        document.report(id, {Warning::OffScreen, message, document[id].origin.object}, diagnostics);
        if (item.isControl) isCovered.insert(id);
    }
}

}  // namespace quadshot::ui
