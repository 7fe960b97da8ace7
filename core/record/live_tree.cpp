#include "core/record/live_tree.h"

#include "core/base/limits.h"
#include "core/ui/property_json.h"

namespace quadshot::record {
namespace {

/// The importer names a file of the project in its errors, which here is the dump.
ui::Document readLiveDocument(const Dump& dump, const Path& projectFolder, ProjectView& project) {
    const Path name = liveSceneIn(projectFolder, dump);
    try {
        ui::Document document = project.editor().read(project.requestFor(name, &dump.json["entries"]));
        if (document.isPrefab) throw InputError({name.string()}, "its tree is not a scene");
        return document;
    } catch (InputError& error) {
        if (error.location.file == name.string()) error.location.file = dump.file;
        throw;
    }
}

/// Tells whether the engine changes it by itself, to no effect on the frame.
bool isBookkeeping(const ui::Node& node, const ui::Property& property) {
    // A Widget that aligns once turns itself off when it has.
    if (property.name == "Widget.enabled") return node.find<ui::Widget>() == nullptr;
    const auto* camera = node.find<ui::Camera>();
    return camera != nullptr && camera->alignsWithScreen &&
           (property.name == "Camera.orthoHeight" || property.name == "Camera.fov");
}

/// A body that falls for ever, or a rate that is endless, would be past the limit for numbers. It shows the same here.
ui::PropertyValue withinLimits(const ui::Property& property, ui::PropertyValue value) {
    const bool isIdentity = property.type == ui::Property::Type::Bits || property.name == "Camera.priority";
    const double farAway = static_cast<double>(limits::magnitude.max) / 10;
    if (!isIdentity)
        value.numbers = glm::clamp(value.numbers, std::max<double>(property.range.first, -farAway),
                                   std::min<double>(property.range.second, farAway));
    return value;
}

}  // namespace

LiveTree::LiveTree(const Dump& dump, const Path& projectFolder, ProjectView& project, LiveAssets& assets)
    : dump_(dump), assets_(assets), document_(readLiveDocument(dump, projectFolder, project)) {
    // The importer keeps no more of an entry than its place in the dump.
    std::map<std::pair<int, int>, const Json*> byPlace;
    for (const Json& entry : dump.json["entries"].items())
        byPlace[{entry.position.line, entry.position.column}] = &entry["__live"];
    for (NodeId id = 0; id < document_.size(); ++id) {
        const TextPosition place = document_[id].origin.object.position;
        const auto found = byPlace.find({place.line, place.column});
        if (found == byPlace.end())
            throw InputError({dump.file}, "its tree refers to a prefab, which no running game does");
        facts_.push_back(found->second);
        for (const char* name : {"Label.atlasPage", "RichText.atlasPage"})
            atlasPages_ = std::max(atlasPages_, (*found->second)["values"][name].integer());
    }
    for (const Json::Member& frame : dump.json["frames"].members())
        atlasPages_ = std::max(atlasPages_, frame.value["atlasPage"].integer());
}

bool LiveTree::isAtlasPageUsual(NodeId id, int page) const {
    const auto* richText = document_[id].find<ui::RichText>();
    const auto* label = richText != nullptr ? &richText->label : document_[id].find<ui::Label>();
    if (label == nullptr || label->text.empty() || !dump_.dynamicAtlas) return true;
    if (label->font.asset && label->font.asset->kind != ui::FontAsset::Kind::TrueType) return true;
    if (label->cacheMode != CreatorLabelProps::Cache::Bitmap) return page == 0;
    return page == 1 && atlasPages_ == 1;
}

void LiveTree::addRunTimeValues(NodeId id, std::vector<LiveValue>& values) const {
    Diagnostics ofUnknownKeys;
    ParseContext context{dump_.file, ofUnknownKeys};
    for (const auto& [name, json, position] : factsOf(id)["values"].members()) {
        const std::span<const ui::Property* const> found = ui::propertiesNamed(name);
        if (found.empty() || json.isNull() || found[0]->type == ui::Property::Type::Node) continue;
        const ui::Property& property = *found[0];
        const auto isOwner = [&](const ui::Component& each) {
            return each.index() == property.component && ui::baseOf(each).enabled;
        };
        if (property.component && std::ranges::none_of(document_[id].components, isOwner)) continue;
        if (name.ends_with(".atlasPage") && isAtlasPageUsual(id, json.integer())) continue;
        if (name == "vertexBuffer" && json.integer() == 0) continue;
        std::erase_if(values, [&](const LiveValue& each) { return each.property == &property; });
        if (property.type == ui::Property::Type::Asset) {
            const ui::AssetRef<void> read = assets_.withUuid(property.assetKind, json.text());
            const LiveAsset& asset = assets_.resolve(property.assetKind, read);
            values.push_back({&property, {.asset = asset.asset}, asset.written});
        } else {
            values.push_back({&property, ui::readValue(property, Value(json, context, name))});
        }
    }
}

std::vector<LiveValue> LiveTree::valuesOf(NodeId id) const {
    const ui::Node& node = document_[id];
    if (!node.active) return {{&ui::propertyNamed("active"), {}}};
    std::vector<LiveValue> values;
    const auto addAll = [&](std::optional<std::size_t> component, bool isEnabled) {
        for (const ui::Property* property : ui::propertiesOf(component)) {
            // Where a reference to a node has changed, what follows from it is recorded.
            if (property->type == ui::Property::Type::Node || isBookkeeping(node, *property)) continue;
            std::optional<ui::PropertyValue> value = property->get(document_, id);
            if (!value || (!isEnabled && !property->name.ends_with(".enabled"))) continue;
            if (property->type != ui::Property::Type::Asset) {
                values.push_back({property, withinLimits(*property, std::move(*value))});
            } else if (value->asset.name || !value->asset.isSet()) {
                const LiveAsset& asset = assets_.resolve(property->assetKind, value->asset);
                values.push_back({property, {.asset = asset.asset}, asset.written});
            }
        }
    };
    addAll(std::nullopt, true);
    std::set<std::size_t> types;
    for (const ui::Component& component : node.components) {
        if (types.insert(component.index()).second) addAll(component.index(), ui::baseOf(component).enabled);
    }
    addRunTimeValues(id, values);
    return values;
}

}  // namespace quadshot::record
