#pragma once

#include "core/ui/document.h"

namespace quadshot::ui {

/// A pattern is a path that may stand for many nodes: `*` is any one name, `**` any number of names, and a name with no
/// `[i]` is every sibling that has it.
class NodePattern {
public:
    explicit NodePattern(std::string_view path);

    /// Gives the nodes that it fits below `root`. `visited` grows by the number of nodes that were looked at.
    std::vector<NodeId> find(const Document& document, NodeId root, double& visited) const;
    /// Says where a pattern that fits nothing fails, and which path was most likely meant.
    std::string explainMiss(const Document& document, NodeId root) const;

    /// Tells whether it picks one of several siblings by its number.
    bool countsSiblings() const {
        return std::ranges::any_of(steps_, [](const Step& step) { return step.index.has_value(); });
    }

    /// Gives the pattern that fits only the node at this path, even if one of its names is `*`.
    static std::string literal(std::string_view path);

private:
    struct Step {
        enum class Kind : std::uint8_t { Name, AnyName, AnyDepth };

        Kind kind = Kind::Name;
        std::string name{};
        std::optional<int> index{};
        std::string written{};
    };

    static std::vector<NodeId> follow(const Document& document, const std::vector<NodeId>& from, const Step& step,
                                      double& visited);
    /// Gives the pattern with a near name for each name that fits nothing. The result is empty if that does not help.
    std::string respelled(const Document& document, NodeId root) const;
    /// Gives the path of the node that has the last name and the most of the others. It is empty if there is none.
    std::string foundElsewhere(const Document& document, NodeId root) const;

    std::vector<Step> steps_;
};

}  // namespace quadshot::ui
