#pragma once

#include "core/import/creator/component_reader.h"

namespace quadshot::creator2 {

/// Adds to the node the components that its entry lists.
void readComponents(ui::Node& node, const creator::SavedFile& file, const Json& entry,
                    const creator::ComponentContext& context, const creator::ComponentReader::FindNode& findNode);

}  // namespace quadshot::creator2
