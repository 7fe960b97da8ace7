#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/assets/asset_store.h"
#include "core/base/fields.h"
#include "core/ui/document.h"

namespace quadshot::state {

/// The end of a message about a name that is none of `names`: the nearest one, or else all of them.
std::string suggestAmong(std::string_view name, std::span<const std::string_view> names);

// These return false if the node has no component for the property. A name that its file lacks is an error at `value`.

/// Of a Skeleton or an Armature.
bool setSkeletalAnimation(ui::Node& node, const std::string& name, const Value& value, AssetStore& store);
bool setSkeletonSkin(ui::Node& node, const std::string& name, const Value& value, AssetStore& store);

}  // namespace quadshot::state
