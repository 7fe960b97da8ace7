#pragma once

#include <set>

#include "core/record/project_view.h"

namespace quadshot::record {

/// This is a node of one of the project's scenes or prefabs.
struct SavedNode {
    /// It is null if there is no such node.
    const ui::Document* document = nullptr;
    NodeId id = noNode;

    const ui::Node& operator*() const { return (*document)[id]; }
    const ui::Node* operator->() const { return &**this; }
};

/// Pairs the scenes and prefabs that the build has with those of the project.
class Origins {
public:
    Origins(const Dump& dump, ProjectView& project);

    /// Gives the saved node that a live one was made from, by the facts that the dump gives of it.
    SavedNode of(const Json& facts) const;
    /// Gives the names of the files that the build has otherwise than the project does.
    const std::set<std::string>& differences() const { return differences_; }

private:
    void pair(const Json& built, const ui::Document& saved, std::vector<SavedNode>& nodes);

    std::vector<std::vector<SavedNode>> files_;
    std::set<std::string> differences_;
};

}  // namespace quadshot::record
