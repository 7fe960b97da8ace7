#include "core/compare/sibling_pairs.h"

#include <algorithm>
#include <functional>
#include <map>
#include <string>

#include <fmt/format.h>

#include "core/base/text.h"

namespace quadshot {
namespace {

void appendProperties(const std::vector<Property>& properties, std::string& text, std::vector<Property>& references) {
    for (const Property& property : properties) {
        text.append(property.name)
            .append(1, '\0')
            .append(property.identity.empty() ? property.value : property.identity)
            .append(1, '\0');
        if (property.target && !property.isBackup) references.push_back(property);
        appendProperties(property.details, text, references);
    }
}

std::string placeOf(const Outline::Node& node) {
    return fmt::format("{} {} {}", node.position.x, node.position.y, node.position.z);
}

/// This is one version's side of a pairing.
struct Siblings {
    HashedOutline& outline;
    const std::vector<std::size_t>& nodes;
    std::vector<bool> isPaired = std::vector<bool>(nodes.size());

    const Outline::Node& operator[](std::size_t place) const { return outline[nodes[place]]; }
    std::uint64_t contentsAt(std::size_t place) const { return outline.contentsOf(nodes[place]); }
};

class Pairing {
public:
    Pairing(Siblings before, Siblings now) : before_(std::move(before)), now_(std::move(now)) {}

    /// Pairs by the surest sign that two nodes are one first, and by the weakest last.
    SiblingPairs run() && {
        pairBy([](const Siblings& all, std::size_t i) {
            return fmt::format("{} {} {} {}", i, all.contentsAt(i), placeOf(all[i]), all[i].label);
        });
        // Where no row of a list was added or removed, each stays the row that it was.
        std::map<std::string_view, std::ptrdiff_t> growth;
        for (std::size_t i = 0; i < now_.nodes.size(); ++i) ++growth[now_[i].label];
        for (std::size_t i = 0; i < before_.nodes.size(); ++i) --growth[before_[i].label];
        pairBy([&](const Siblings& all, std::size_t i) {
            return fmt::format("{} {} {}", all.contentsAt(i), placeOf(all[i]), all[i].label);
        });
        pairBy([&](const Siblings& all, std::size_t i) {
            return fmt::format("{} {}", growth[all[i].label] == 0 ? 0 : all.contentsAt(i), all[i].label);
        });
        pairBy([](const Siblings& all, std::size_t i) { return std::string(all[i].label); });
        // This pairs the nodes that were renamed.
        pairBy([](const Siblings& all, std::size_t i) {
            return fmt::format("{} {}", all.contentsAt(i), placeOf(all[i]));
        });
        pairBy([](const Siblings& all, std::size_t i) {
            return fmt::format("{} {} {} {}", i, all[i].children.size(), placeOf(all[i]), all[i].kind);
        });
        // A node may be renamed and moved at once. Leaves are often alike, so they must also keep their index.
        pairBy([](const Siblings& all, std::size_t i) {
            return fmt::format("{} {}", all.contentsAt(i), all[i].children.empty() ? i : 0);
        });
        return std::move(pairs_);
    }

private:
    /// Those with equal keys are paired in order.
    void pairBy(const std::function<std::string(const Siblings&, std::size_t place)>& keyOf) {
        std::multimap<std::string, std::size_t> free;
        for (std::size_t i = 0; i < before_.nodes.size(); ++i) {
            if (!before_.isPaired[i]) free.emplace(keyOf(before_, i), i);
        }
        for (std::size_t i = 0; i < pairs_.size() && !free.empty(); ++i) {
            if (pairs_[i]) continue;
            const std::string key = keyOf(now_, i);
            const auto found = free.lower_bound(key);
            if (found == free.end() || found->first != key) continue;
            pairs_[i] = found->second;
            before_.isPaired[found->second] = true;
            free.erase(found);
        }
    }

    Siblings before_;
    Siblings now_;
    SiblingPairs pairs_ = SiblingPairs(now_.nodes.size());
};

}  // namespace

std::uint64_t HashedOutline::contentsOf(std::size_t node) {
    if (const std::optional<std::uint64_t> known = hashes_[node]) return *known;
    std::string text;
    appendProperties(outline.propertiesOf(node), text, references_[node]);
    for (const std::size_t child : (*this)[node].children)
        text += fmt::format("\n{} {} {}", contentsOf(child), placeOf((*this)[child]), (*this)[child].label);
    return hashes_[node].emplace(stableHash(text));
}

const std::vector<Property>& HashedOutline::referencesOf(std::size_t node) {
    contentsOf(node);
    return references_[node];
}

SiblingPairs pairChildren(HashedOutline& before, std::size_t parentBefore, HashedOutline& now, std::size_t parentNow) {
    return Pairing({before, before[parentBefore].children}, {now, now[parentNow].children}).run();
}

std::vector<std::size_t> findReordered(const SiblingPairs& pairs) {
    // The result is all but a longest rising subsequence. ends[n] is the child that ends the best one so far of length
    // n + 1.
    std::vector<std::size_t> ends;
    std::vector<std::optional<std::size_t>> previous(pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (!pairs[i]) continue;
        const auto slot = std::ranges::lower_bound(ends, pairs[i], {}, [&](std::size_t child) { return pairs[child]; });
        if (slot != ends.begin()) previous[i] = *(slot - 1);
        if (slot == ends.end()) {
            ends.push_back(i);
        } else {
            *slot = i;
        }
    }
    std::vector<bool> stays(pairs.size());
    for (auto child = ends.empty() ? std::nullopt : std::optional(ends.back()); child; child = previous[*child])
        stays[*child] = true;
    std::vector<std::size_t> reordered;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (pairs[i] && !stays[i]) reordered.push_back(i);
    }
    return reordered;
}

}  // namespace quadshot
