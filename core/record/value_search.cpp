#include "core/record/value_search.h"

#include <unordered_set>

#include "core/ui/property_json.h"
#include "core/ui/setters.h"

namespace quadshot::record {
namespace {

/// A value can follow from those of an earlier stage.
enum class Stage : std::uint8_t { Control, Activity, Look, Size, Place };

struct Difference {
    PlannedNode* node;
    NodeId id;
    const LiveValue* wanted;
    Stage stage;
};

Stage stageOf(const ui::Property& property) {
    if (property.name == "active") return Stage::Activity;
    if (property.name == "contentSize") return Stage::Size;
    if (property.name == "position" || property.name == "Camera.orthoHeight") return Stage::Place;
    const std::string_view owner = property.componentName();
    return owner.empty() || owner == "Sprite" || owner == "Label" ? Stage::Look : Stage::Control;
}

bool isInLayout(const ui::Document& document, NodeId id) {
    return document[document[id].parent].find<ui::Layout>() != nullptr;
}

/// A text has the size that its font gives it on this machine, and in the language that is asked for.
bool followsText(const ui::Node& node, int axis) {
    const auto* label = std::get_if<ui::Label>(node.renderer());
    using enum CreatorLabelProps::Overflow;
    return node.find<ui::RichText>() != nullptr ||
           (label != nullptr && (label->overflow == None || (label->overflow == ResizeHeight && axis == 1)));
}

bool isSameAsset(const ui::Node& node, const LiveValue& wanted, const ui::PropertyValue& value) {
    if (value == wanted.value) return true;
    if (wanted.property->assetKind != ui::AssetKind::Frame) return false;
    // The engine makes the frame of an image that lies inside a plist.
    if (const auto* particles = node.find<ui::ParticleSystem>();
        particles != nullptr && !particles->embeddedIn.empty() && wanted.written.isObject())
        return true;
    return ui::isSameFrame(value.asset.as<ui::FrameAsset>().asset.get(),
                           wanted.value.asset.as<ui::FrameAsset>().asset.get());
}

bool differs(const ui::Document& document, NodeId id, const LiveValue& wanted) {
    const ui::Property& property = *wanted.property;
    const std::optional<ui::PropertyValue> value = property.get(document, id);
    if (!value)
        return std::ranges::count(document[id].components, property.component, &ui::Component::index) > 0 ||
               property.name == "vertexBuffer";
    if (property.type == ui::Property::Type::Asset) return !isSameAsset(document[id], wanted, *value);
    if (property.type == ui::Property::Type::Data) return wanted.value.asset.asset && !value->asset.asset;
    // A dump does not tell whether a clip has copied the material, and the clips in the project do.
    if (property.name.ends_with(".ownMaterial")) return false;
    const Stage stage = stageOf(property);
    // Our fonts measure a text a little otherwise than a browser does, and a Layout or a Widget passes that on.
    const bool isArranged = isInLayout(document, id) || document[id].find<ui::Widget>() != nullptr ||
                            document[id].find<ui::Layout>() != nullptr;
    const double slack = stage < Stage::Size ? 1e-4 : isArranged ? 0.25 : 0.01;
    for (int i = 0; i < 4; ++i) {
        if (stage == Stage::Size && followsText(document[id], i)) continue;
        if (std::abs(value->numbers[i] - wanted.value.numbers[i]) > slack) return true;
    }
    return value->text != wanted.value.text;
}

/// Tells whether its size may come right by itself, once those in `wrong` have.
bool waitsForSizes(const ui::Document& document, NodeId id, const std::unordered_set<NodeId>& wrong) {
    const ui::Node& node = document[id];
    const auto* around = document[node.parent].find<ui::Layout>();
    const auto* own = node.find<ui::Layout>();
    const bool followsParent =
        node.find<ui::Widget>() != nullptr || (around != nullptr && around->resize == ui::Layout::Resize::Children);
    if (followsParent && wrong.contains(node.parent)) return true;
    return own != nullptr && own->resize == ui::Layout::Resize::Container &&
           std::ranges::any_of(node.children, [&](NodeId child) { return wrong.contains(child); });
}

void keepEarliest(std::vector<Difference>& differences, const ui::Document& document) {
    const Stage first = std::ranges::min(differences, {}, &Difference::stage).stage;
    std::erase_if(differences, [&](const Difference& each) { return each.stage != first; });
    if (first != Stage::Size) return;
    std::unordered_set<NodeId> wrong;
    for (const Difference& each : differences) wrong.insert(each.id);
    const auto waits = [&](const Difference& each) { return waitsForSizes(document, each.id, wrong); };
    if (!std::ranges::all_of(differences, waits)) std::erase_if(differences, waits);
}

Json spell(const ui::Document& document, const Difference& difference) {
    const LiveValue& wanted = *difference.wanted;
    if (wanted.property->type == ui::Property::Type::Asset) return wanted.written;
    ui::PropertyValue value = wanted.value;
    const bool mayLeaveOutZ =
        wanted.property->type == ui::Property::Type::Point || wanted.property->type == ui::Property::Type::Scale;
    const std::optional<ui::PropertyValue> saved =
        wanted.property->get(*difference.node->base.document, difference.node->base.id);
    if (mayLeaveOutZ && saved.value().numbers.z == value.numbers.z &&
        wanted.property->get(document, difference.id).value().numbers.z == value.numbers.z)
        value.numbers.z = std::numeric_limits<double>::quiet_NaN();
    return ui::toJson(*wanted.property, value);
}

/// The pieces of a RichText and the dots of a PageView are in no dump.
bool isPiece(const ui::Document& document, NodeId id) {
    const ui::Node& parent = document[document[id].parent];
    return document.isSavedPiece(id) || (document[id].isSpawned && (parent.find<ui::RichText>() != nullptr ||
                                                                    parent.find<ui::PageIndicator>() != nullptr));
}

void visitResults(PlannedNode& node, NodeId id, const ui::Document& result,
                  const std::function<void(PlannedNode&, NodeId)>& visit) {
    visit(node, id);
    std::vector<NodeId> children = result[id].children;
    std::erase_if(children, [&](NodeId child) { return isPiece(result, child); });
    if (children.size() != node.children.size()) return;
    for (std::size_t i = 0; i < children.size(); ++i) visitResults(node.children[i], children[i], result, visit);
}

}  // namespace

void forEachResult(PlannedNode& top, const ui::Document& result,
                   const std::function<void(PlannedNode&, NodeId)>& visit) {
    visitResults(top, ui::Document::top, result, visit);
}

bool setWhatDiffers(PlannedNode& top, const ui::Document& result, bool setsAll) {
    std::vector<Difference> differences;
    forEachResult(top, result, [&](PlannedNode& node, NodeId id) {
        for (const LiveValue& wanted : node.wanted) {
            const auto setting = node.settings.find(wanted.property);
            const bool canDoMore = setting == node.settings.end() || !setting->second.isAfterLayout;
            if (canDoMore && differs(result, id, wanted))
                differences.push_back({&node, id, &wanted, stageOf(*wanted.property)});
        }
    });
    if (differences.empty()) return false;
    if (!setsAll) keepEarliest(differences, result);
    for (const Difference& each : differences) {
        const auto [setting, isNew] = each.node->settings.try_emplace(each.wanted->property);
        setting->second = {spell(result, each), !isNew};
    }
    return true;
}

}  // namespace quadshot::record
