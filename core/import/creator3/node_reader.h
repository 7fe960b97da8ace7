#pragma once

#include "core/import/creator/component_reader.h"
#include "core/import/creator3/object_graph.h"
#include "core/import/creator3/project.h"

namespace quadshot::creator3 {

/// Gives a document's node all that its object and that object's components say.
void readNode(ui::Node& node, const ObjectGraph& graph, const ObjectGraph::Object& object, const Project& project,
              const creator::ComponentContext& context);

}  // namespace quadshot::creator3
