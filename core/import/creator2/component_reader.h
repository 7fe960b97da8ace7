#pragma once

#include "core/import/creator/shared_components.h"
#include "core/ui/document.h"

namespace quadshot::creator2 {

/// Adds to the node the components that its entry lists. `scripts` is quadshot.json's.
void readComponents(ui::Node& node, const creator::SavedFile& file, const Json& entry, creator::AssetResolver& assets,
                    const std::function<NodeId(const Json&)>& findNode,
                    const std::map<std::string, std::string>& scripts);

}  // namespace quadshot::creator2
