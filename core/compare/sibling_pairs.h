#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/compare/outline.h"

namespace quadshot {

/// This is an outline with a hash of each subtree, so that equal ones are known at once.
class HashedOutline {
public:
    explicit HashedOutline(const Outline& source)
        : outline(source), hashes_(source.nodes.size()), references_(source.nodes.size()) {}

    /// Gives a hash of all but the node's own name and position.
    std::uint64_t contentsOf(std::size_t node);

    /// Gives the properties of the node that have a target, which the hash leaves out.
    const std::vector<Property>& referencesOf(std::size_t node);

    const Outline::Node& operator[](std::size_t node) const { return outline.nodes[node]; }

    const Outline& outline;

private:
    std::vector<std::optional<std::uint64_t>> hashes_;
    std::vector<std::vector<Property>> references_;
};

/// For each child of a node now, this has its place among the node's earlier children, if it was one of them.
using SiblingPairs = std::vector<std::optional<std::size_t>>;

SiblingPairs pairChildren(HashedOutline& before, std::size_t parentBefore, HashedOutline& now, std::size_t parentNow);

/// Gives the fewest of the children that have to change places to give the new order.
std::vector<std::size_t> findReordered(const SiblingPairs& pairs);

}  // namespace quadshot
