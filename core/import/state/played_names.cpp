#include "core/import/state/played_names.h"

#include <string_view>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/skeleton/dragonbones/data.h"
#include "core/skeleton/spine/skeleton_data.h"

namespace quadshot::state {
namespace {

/// Gives the end of a message about a name that is none of `names`: the nearest one, or else all of them.
std::string suggestAmong(std::string_view name, std::span<const std::string_view> names) {
    if (std::string hint = didYouMean(name, names); !hint.empty() || names.empty()) return hint;
    return "; it has " + shortened(joined(std::vector<std::string>(names.begin(), names.end()), ", "));
}

/// Gives null if there is no such file, or it cannot be read. Lowering then says why the node is skipped.
template <typename Data>
std::shared_ptr<const Data> dataOf(const ui::Skeletal& component, AssetStore& store,
                                   Data (*reader)(const Source&, Diagnostics&)) {
    if (!component.data.asset) return nullptr;
    store.requireInsideRoot(component.data.asset->file, {});
    try {
        Diagnostics repeatedWhenLowered;
        return store.read(component.data.asset->file, reader, repeatedWhenLowered);
    } catch (const InputError&) {
        return nullptr;
    }
}

template <typename Named>
void requireAmong(const std::vector<Named>& items, std::string_view what, const std::string& name,
                  const ui::Skeletal& component, const Value& value) {
    if (spine::indexOf(items, name) != spine::none) return;
    value.fail(fmt::format("{} has no {} {}{}", inQuotes(component.data.asset->file.filename().string()), what,
                           inQuotes(name), suggestAmong(name, spine::namesOf(items))));
}

}  // namespace

void requirePlayedName(ui::Node& node, const ui::Property& property, const std::string& name, const Value& value,
                       AssetStore& store) {
    if ((property.shortName != "play" && property.shortName != "skin") || name.empty()) return;
    const auto* skeleton = node.findAny<ui::Skeleton>();
    const auto* armature = node.findAny<ui::Armature>();
    const auto* animation = node.findAny<ui::Animation>();
    if (property.componentName() == "Skeleton" && skeleton != nullptr) {
        const auto data = dataOf(*skeleton, store, spine::readSkeleton);
        if (data && property.shortName == "skin") requireAmong(data->skins, "skin", name, *skeleton, value);
        if (data && property.shortName == "play") requireAmong(data->animations, "animation", name, *skeleton, value);
    } else if (property.componentName() == "ArmatureDisplay" && armature != nullptr) {
        const auto data = dataOf(*armature, store, dragonbones::readArmatures);
        if (const spine::Index shown = data ? spine::indexOf(data->all, armature->armature) : spine::none;
            shown != spine::none)
            requireAmong(data->all[shown].animations, "animation", name, *armature, value);
    } else if (property.componentName() == "Animation" && animation != nullptr) {
        std::vector<std::string_view> names;
        for (const auto& clip : animation->clips) {
            if (clip.asset) names.push_back(clip.asset->name);
        }
        if (std::ranges::count(names, name) > 0) return;
        value.fail(fmt::format("its {} has no clip {}{}",
                               node.find<ui::NodeClass>() != nullptr ? "timeline" : "Animation", inQuotes(name),
                               suggestAmong(name, names)));
    }
}

}  // namespace quadshot::state
