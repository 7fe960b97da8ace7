#include "core/ui/node_index.h"

#include "core/ui/graft.h"

namespace quadshot::ui {

NodeIndex::NodeIndex(const Document& document, NodeId root) {
    for (const NodeId id : subtreeOf(document, root)) {
        if (!document[id].identity.fileId.empty()) nodes_[document[id].identity.fileId].push_back(id);
    }
}

std::span<const NodeId> NodeIndex::withFileId(const std::string& fileId) const {
    const auto found = nodes_.find(fileId);
    return found != nodes_.end() ? found->second : std::span<const NodeId>();
}

}  // namespace quadshot::ui
