#include "core/import/state/wishes.h"

#include <cmath>
#include <set>

#include <fmt/core.h>

#include "core/base/text.h"

namespace quadshot::state {
namespace {

using Property = Wishes::Property;

/// Each property as one number, which is all that it takes to see a change.
double valueOf(const ui::Document& document, NodeId id, Property property) {
    const ui::Node& node = document[id];
    const auto* toggle = node.find<ui::Toggle>();
    const auto* scrollView = node.find<ui::ScrollView>();
    const auto* pageView = node.find<ui::PageView>();
    const auto* sprite = node.find<ui::Sprite>();
    switch (property) {
        case Property::Active: return node.active ? 1 : 0;
        case Property::X: return node.position.x;
        case Property::Y: return node.position.y;
        case Property::Width: return node.size.x;
        case Property::Height: return node.size.y;
        case Property::Color: return node.color.r << 16 | node.color.g << 8 | node.color.b;
        case Property::Checked: return toggle != nullptr && toggle->checked ? 1 : 0;
        case Property::Page: {
            if (pageView == nullptr || scrollView == nullptr || scrollView->content == noNode) return 0;
            const int page = pageView->page.value_or(0);
            return page < std::ssize(document[scrollView->content].children) ? page : 0;
        }
        case Property::Sprite: {
            if (sprite == nullptr || !sprite->frame.asset) return 0;
            const ui::FrameAsset& frame = *sprite->frame.asset;
            return static_cast<std::uint32_t>(stableHash(fmt::format("{} {} {}", frame.image->file.filename().string(),
                                                                     frame.layout.rect.x, frame.layout.rect.y)));
        }
    }
    return 0;
}

std::string whatMoves(const ui::Document& document, const ui::Node& node) {
    if (node.parent == noNode) return "the screen";
    const bool isInLayout = document[node.parent].find<ui::Layout>() != nullptr;
    if (node.find<ui::NodeClass>() != nullptr) return isInLayout ? "the list that holds it" : "the layout pass";
    if (isInLayout) return "the Layout of its parent";
    return node.find<ui::Widget>() != nullptr ? "its Widget" : "a clip or a control above it";
}

std::string whatSizes(const ui::Document& document, const ui::Node& node) {
    const auto* label = node.find<ui::Label>();
    if (node.find<ui::NodeClass>() != nullptr) {
        const bool followsText = label != nullptr && label->overflow == CreatorLabelProps::Overflow::None &&
                                 node.find<ui::Button>() == nullptr;
        return followsText ? "its text" : whatMoves(document, node);
    }
    if (label != nullptr) return "its Label";
    if (node.find<ui::Layout>() != nullptr) return "its Layout";
    if (node.find<ui::Sprite>() != nullptr && node.find<ui::Widget>() == nullptr && !node.pinned.size)
        return "the size mode of its Sprite";
    return whatMoves(document, node);
}

std::string describeOverruling(const ui::Document& document, NodeId id, Property property) {
    const ui::Node& node = document[id];
    switch (property) {
        case Property::Active: return R"(a Toggle or an EditBox overrules "active")";
        case Property::X:
        case Property::Y:
            return fmt::format("{} overrules its position, which ends as [{:.6g}, {:.6g}]", whatMoves(document, node),
                               node.position.x, node.position.y);
        case Property::Width:
        case Property::Height:
            return fmt::format(R"({} overrules "contentSize", which ends as [{:.6g}, {:.6g}])",
                               whatSizes(document, node), node.size.x, node.size.y);
        case Property::Color: return R"(the transition of a Button overrules "color")";
        case Property::Checked: return R"(its ToggleContainer overrules "checked", as it keeps one toggle checked)";
        case Property::Page: return R"(the PageView has no such page, so "page" does nothing; pages count from 0)";
        case Property::Sprite: return R"(a Button or an EditBox overrules "sprite")";
    }
    return "";
}

}  // namespace

void Wishes::add(const ui::Document& document, NodeId id, Property property, const ui::FilePosition& at,
                 std::optional<double> wanted) {
    wishes_[{id, property}] = {wanted ? *wanted : valueOf(document, id, property), at};
}

std::function<void(const ui::Document&, Diagnostics&)> Wishes::check() const {
    return [wishes = std::make_shared<const decltype(wishes_)>(wishes_)](const ui::Document& document,
                                                                         Diagnostics& diagnostics) {
        // Once for a value, however many copies it was set on.
        std::set<std::tuple<std::string, int, int>> said;
        for (const auto& [subject, wish] : *wishes) {
            const auto [id, property] = subject;
            constexpr double rounding = 0.01;
            const bool takesPart = document.isActiveInTree(property == Property::Active ? document[id].parent : id) &&
                                   !(property == Property::Active && document[id].pinned.active);
            if (!takesPart || std::abs(valueOf(document, id, property) - wish.value) <= rounding) continue;
            if (said.emplace(*wish.at.file, wish.at.position.line, wish.at.position.column).second)
                document.report(id, {Warning::OverruledValue, describeOverruling(document, id, property), wish.at},
                                diagnostics);
        }
    };
}

}  // namespace quadshot::state
