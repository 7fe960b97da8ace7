#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/assets/asset_store.h"
#include "core/base/fields.h"
#include "core/ui/document.h"

namespace quadshot::state {

/// If the property names a clip, an animation or a skin that the node's component lacks, this is an error at `value`.
void requirePlayedName(ui::Node& node, const ui::Property& property, const std::string& name, const Value& value,
                       AssetStore& store);

}  // namespace quadshot::state
