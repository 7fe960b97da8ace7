#include "core/import/state/skeleton_properties.h"

#include <string_view>

#include <fmt/core.h>

#include "core/assets/dragon_bones.h"
#include "core/base/text.h"
#include "core/spine/skeleton_data.h"

namespace quadshot::state {
namespace {

/// Null if there is no such file, or it cannot be read. Lowering then says why the node is skipped.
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

std::string suggestAmong(std::string_view name, std::span<const std::string_view> names) {
    if (std::string hint = didYouMean(name, names); !hint.empty() || names.empty()) return hint;
    return "; it has " + shortened(joined(std::vector<std::string>(names.begin(), names.end()), ", "));
}

bool setSkeletalAnimation(ui::Node& node, const std::string& name, const Value& value, AssetStore& store) {
    if (auto* skeleton = node.findAny<ui::Skeleton>()) {
        if (const auto data = dataOf(*skeleton, store, spine::readSkeleton))
            requireAmong(data->animations, "animation", name, *skeleton, value);
        skeleton->animation = name;
        return true;
    }
    auto* armature = node.findAny<ui::Armature>();
    if (armature == nullptr) return false;
    const auto data = dataOf(*armature, store, dragonbones::readArmatures);
    if (const spine::Index shown = data ? spine::indexOf(data->all, armature->armature) : spine::none;
        shown != spine::none)
        requireAmong(data->all[shown].animations, "animation", name, *armature, value);
    armature->animation = name;
    return true;
}

bool setSkeletonSkin(ui::Node& node, const std::string& name, const Value& value, AssetStore& store) {
    auto* skeleton = node.findAny<ui::Skeleton>();
    if (skeleton == nullptr) return false;
    if (const auto data = dataOf(*skeleton, store, spine::readSkeleton))
        requireAmong(data->skins, "skin", name, *skeleton, value);
    skeleton->skin = name;
    return true;
}

}  // namespace quadshot::state
