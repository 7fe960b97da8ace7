#pragma once

#include <set>
#include <span>
#include <vector>

#include "core/ui/document.h"

namespace quadshot::ui {

/// Finds the nodes that have to be laid out again after some have changed, so that the others cost nothing.
class LayoutScope {
public:
    explicit LayoutScope(const Document& document);

    void noteChanges(std::span<const NodeId> changed);
    /// Gives the active nodes that the changes since the last call can move or resize. Parents come before their
    /// children.
    std::vector<NodeId> takeReached();

private:
    /// A Layout can follow all that is below it, so this is the outermost one above the node, or else the node.
    NodeId rootFor(NodeId changed) const;

    const Document& document_;
    /// These follow something other than their ancestors, so any change may reach them.
    std::vector<NodeId> alwaysReached_;
    std::set<NodeId> changed_;
};

}  // namespace quadshot::ui
