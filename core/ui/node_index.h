#pragma once

#include <unordered_map>

#include "core/ui/document.h"

namespace quadshot::ui {

/// Finds the nodes of a subtree by the id that their file gives them. Each use of a prefab repeats its ids.
class NodeIndex {
public:
    NodeIndex(const Document& document, NodeId root);

    std::span<const NodeId> withFileId(const std::string& fileId) const;

private:
    std::unordered_map<std::string, std::vector<NodeId>> nodes_;
};

}  // namespace quadshot::ui
