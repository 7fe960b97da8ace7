#include "core/import/state/wishes.h"

#include <cmath>
#include <set>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/ui/setters.h"

namespace quadshot::state {
namespace {

bool isGranted(const ui::Document& document, NodeId id, const ui::Property& property, const ui::PropertyValue& wanted) {
    constexpr double rounding = 0.01;
    const std::optional<ui::PropertyValue> value = property.get(document, id);
    if (!value) return true;
    if (property.shortName == "page") {
        const auto* scrollView = document[id].find<ui::ScrollView>();
        const bool hasContent = scrollView != nullptr && scrollView->content != noNode;
        return wanted.numbers.x == 0 ||
               (hasContent && wanted.numbers.x < static_cast<double>(document[scrollView->content].children.size()));
    }
    if (property.shortName == "sprite")
        return ui::isSameFrame(value->asset.as<ui::FrameAsset>().asset.get(),
                               wanted.asset.as<ui::FrameAsset>().asset.get()) ||
               *value == wanted;
    // Layout is flat, and a colour's alpha may be an opacity that fades.
    const int count = property.type == ui::Property::Type::Color ? 3 : 2;
    for (int i = 0; i < count; ++i) {
        if (std::abs(value->numbers[i] - wanted.numbers[i]) > rounding) return false;
    }
    return true;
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

/// It is empty for a property that only a clip changes, as that is what the clip is for.
std::string describeOverruling(const ui::Document& document, NodeId id, const ui::Property& property) {
    const ui::Node& node = document[id];
    const std::string_view name = property.shortName.empty() ? property.name : property.shortName;
    if (name == "position" || name == "x" || name == "y")
        return fmt::format("{} overrules its position, which ends as [{:.6g}, {:.6g}]", whatMoves(document, node),
                           node.position.x, node.position.y);
    if (name == "contentSize" || name == "width" || name == "height")
        return fmt::format(R"({} overrules "{}", which ends as [{:.6g}, {:.6g}])", whatSizes(document, node), name,
                           node.size.x, node.size.y);
    if (name == "active") return R"(a Toggle or an EditBox overrules "active")";
    if (name == "color") return R"(the transition of a Button overrules "color")";
    if (name == "checked") return R"(its ToggleContainer overrules "checked", as it keeps one toggle checked)";
    if (name == "page") return R"(the PageView has no such page, so "page" does nothing; pages count from 0)";
    return name == "sprite" ? R"(a Button or an EditBox overrules "sprite")" : "";
}

}  // namespace

void Wishes::add(const ui::Document& document, NodeId id, const ui::Property& property, const ui::FilePosition& at,
                 const std::optional<ui::PropertyValue>& wanted) {
    wishes_[{id, &property}] = {wanted ? *wanted : property.get(document, id).value_or(ui::PropertyValue()), at};
}

std::function<void(const ui::Document&, Diagnostics&)> Wishes::check() const {
    return [wishes = std::make_shared<const decltype(wishes_)>(wishes_)](const ui::Document& document,
                                                                         Diagnostics& diagnostics) {
        // A value is reported once, however many copies it was set on.
        std::set<std::tuple<std::string, int, int>> said;
        for (const auto& [subject, wish] : *wishes) {
            const auto [id, property] = subject;
            const bool isActivity = property->name == "active";
            const bool takesPart = document.isActiveInTree(isActivity ? document[id].parent : id) &&
                                   !(isActivity && document[id].pinned.active);
            if (!takesPart || isGranted(document, id, *property, wish.value)) continue;
            const std::string message = describeOverruling(document, id, *property);
            if (!message.empty() && said.emplace(*wish.at.file, wish.at.position.line, wish.at.position.column).second)
                document.report(id, {Warning::OverruledValue, message, wish.at}, diagnostics);
        }
    };
}

}  // namespace quadshot::state
