#include "core/compare/outline_changes.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "core/analysis/explanation.h"
#include "core/base/text.h"
#include "core/compare/sibling_pairs.h"
#include "core/scene/node_paths.h"

namespace quadshot {
namespace {

constexpr std::size_t maxChangeLines = 200;

struct PropertyChanges {
    std::vector<std::string> told;
    std::vector<std::string> backups;
};

std::string describeReplacement(const Property& old, const Property& property) {
    return fmt::format("{} {} -> {}{}", old.name, old.value.empty() ? "an object" : old.value,
                       old.value == property.value ? "another " : "",
                       property.value.empty() ? "an object" : property.value);
}

void compareProperties(std::span<const Property> before, std::span<const Property> now, std::string_view unset,
                       PropertyChanges& changes) {
    std::multimap<std::pair<std::string_view, bool>, const Property*> earlier;
    const auto keyOf = [](const Property& each) { return std::pair<std::string_view, bool>(each.name, each.isBackup); };
    for (const Property& property : before) earlier.emplace(keyOf(property), &property);
    for (const Property& property : now) {
        const auto found = earlier.lower_bound(keyOf(property));
        if (found == earlier.end() || found->first != keyOf(property)) {
            // A file may leave a default out or spell it, and only the table knows the defaults.
            if (property.isBackup) continue;
            changes.told.push_back(property.value.empty()
                                       ? property.name + " added"
                                       : fmt::format("{} {} -> {}", property.name, unset, property.value));
            continue;
        }
        const Property& old = *found->second;
        earlier.erase(found);
        const bool haveIdentities = !old.identity.empty() && !property.identity.empty();
        if (haveIdentities ? old.identity == property.identity : old.value == property.value) {
            compareProperties(old.details, property.details, unset, changes);
        } else {
            (property.isBackup ? changes.backups : changes.told).push_back(describeReplacement(old, property));
        }
    }
    for (const auto& [key, gone] : earlier) {
        if (gone->isBackup) continue;
        changes.told.push_back(gone->value.empty() ? gone->name + " removed"
                                                   : fmt::format("{} {} -> {}", gone->name, gone->value, unset));
    }
}

std::vector<std::string> stepsToChildren(const Outline& outline, std::size_t parent) {
    std::vector<std::string_view> names;
    std::vector<int> copies;
    for (const std::size_t child : outline.nodes[parent].children) {
        names.push_back(outline.nodes[child].label);
        copies.push_back(outline.nodes[child].copies);
    }
    return pathSteps(names, copies);
}

class OutlineComparer {
public:
    OutlineComparer(const Outline& before, const Outline& now) : before_(before), now_(now) {}

    OutlineChanges run() && {
        compare(before_.outline.root, now_.outline.root, {});
        findNewParents();
        for (const Holder& holder : holders_) compareTargets(holder);
        describeStrays(added_, now_, "added under");
        describeStrays(removed_, before_, "removed from");
        for (Line& line : lines_) {
            if (!line.alike.empty()) line.text += fmt::format(" (and {} more like it)", line.alike.size());
            foldUnder(line.text, std::move(line.names), changes_.folded);
            foldUnder(line.text, std::move(line.alike), changes_.folded);
            changes_.lines.push_back(std::move(line.text));
        }
        foldAfter(maxChangeLines, changes_.lines, changes_.folded);
        return std::move(changes_);
    }

private:
    struct Place {
        /// It is empty for the root.
        std::string path{};
        /// This says whether it is active in either version, with all its ancestors.
        bool isActive = true;
    };

    /// This is a child that has no partner among the other version's children.
    struct Stray {
        std::size_t node = 0;
        std::string step;
        Place parent;
        std::size_t parentNow = 0;
        bool hasMoved = false;
    };

    /// This is a node that refers to others. Its targets are compared when all nodes are paired.
    struct Holder {
        std::size_t old = 0;
        std::size_t node = 0;
        Place place;
    };

    struct Line {
        std::string text;
        /// These are the names that the text has no room for.
        std::vector<std::string> names{};
        std::vector<std::string> alike{};
    };

    static std::string nameOf(const Place& place) { return place.path.empty() ? "/" : shortened(place.path); }

    /// Lines that have the same `pattern` are counted as one.
    void addLine(const std::string& text, const std::string& pattern, const Place& place, std::size_t nodeNow,
                 std::vector<std::string> names = {}) {
        const std::string remark = place.isActive ? "" : " (not active)";
        const auto [entry, isNew] = lineNumbers_.try_emplace(pattern + remark, lines_.size());
        if (isNew) {
            lines_.push_back({text + remark, std::move(names)});
        } else {
            lines_[entry->second].alike.push_back(text + remark);
        }
        if (changes_.location.file.empty()) changes_.location = now_[nodeNow].savedAt.location();
    }

    void say(const Place& place, std::size_t nodeNow, const std::string& change) {
        addLine(nameOf(place) + ' ' + change, withoutIndices(nameOf(place)) + ' ' + change, place, nodeNow);
    }

    void compare(std::size_t old, std::size_t node, const Place& place) {
        if (!place.path.empty() && before_[old].label != now_[node].label)
            say(place, node, "renamed from " + inQuotes(before_[old].label));
        const Vec3 move = now_[node].position - before_[old].position;
        if (spellPair(move) != spellPair({})) say(place, node, "moved by " + spellPair(move));
        if (spellNumber(move.z) != "0") say(place, node, "moved in z by " + spellNumber(move.z));
        compareContents(old, node, place);
    }

    void compareContents(std::size_t old, std::size_t node, const Place& place) {
        const bool isSame = before_.contentsOf(old) == now_.contentsOf(node);
        if (isSame && !now_.outline.hasTargets) return;
        partners_[old] = node;
        if (!now_.referencesOf(node).empty()) holders_.push_back({old, node, place});
        if (!isSame) {
            PropertyChanges changes;
            compareProperties(before_.outline.propertiesOf(old), now_.outline.propertiesOf(node), now_.outline.unset,
                              changes);
            for (const std::string& change : changes.told.empty() ? changes.backups : changes.told)
                say(place, node, change);
        }
        compareChildren(old, node, place);
    }

    void compareTargets(const Holder& holder) {
        std::multimap<std::string_view, const Property*> earlier;
        for (const Property& old : before_.referencesOf(holder.old)) earlier.emplace(old.name, &old);
        for (const Property& property : now_.referencesOf(holder.node)) {
            const auto found = earlier.lower_bound(property.name);
            if (found == earlier.end() || found->first != property.name) continue;
            const Property& old = *earlier.extract(found).mapped();
            const auto partner = partners_.find(old.target.value_or(0));
            // A target with no partner was moved and edited at once, or a component made it.
            const bool isSame =
                partner != partners_.end() ? partner->second == property.target : old.value == property.value;
            if (!isSame && old.identity == property.identity)
                say(holder.place, holder.node, describeReplacement(old, property));
        }
    }

    void compareChildren(std::size_t old, std::size_t node, const Place& place) {
        const std::vector<std::size_t>& oldChildren = before_[old].children;
        const std::vector<std::size_t>& children = now_[node].children;
        const std::vector<std::string> oldSteps = stepsToChildren(before_.outline, old);
        const std::vector<std::string> steps = stepsToChildren(now_.outline, node);
        const SiblingPairs pairs = pairChildren(before_, old, now_, node);
        const std::vector<std::size_t> reordered = findReordered(pairs);

        std::vector<bool> isKept(oldChildren.size());
        for (std::size_t i = 0; i < children.size(); ++i) {
            const std::optional<std::size_t> partner = pairs[i];
            if (!partner) {
                added_.push_back({children[i], steps[i], place, node});
                continue;
            }
            isKept[*partner] = true;
            const Place inner{place.path + '/' + steps[i], place.isActive && (now_[children[i]].isActive ||
                                                                              before_[oldChildren[*partner]].isActive)};
            if (std::ranges::binary_search(reordered, i))
                say(inner, children[i],
                    i == 0 ? "reordered: now the first of its siblings"
                           : "reordered: now after " + shortened(steps[i - 1]));
            compare(oldChildren[*partner], children[i], inner);
        }
        for (std::size_t i = 0; i < oldChildren.size(); ++i) {
            if (!isKept[i]) removed_.push_back({oldChildren[i], oldSteps[i], place, node});
        }
    }

    void findNewParents() {
        std::multimap<std::pair<std::string_view, std::uint64_t>, Stray*> gone;
        for (Stray& stray : removed_)
            gone.emplace(std::pair(before_[stray.node].label, before_.contentsOf(stray.node)), &stray);
        for (Stray& stray : added_) {
            const auto found = gone.find({now_[stray.node].label, now_.contentsOf(stray.node)});
            if (found == gone.end()) continue;
            stray.hasMoved = found->second->hasMoved = true;
            say({stray.parent.path + '/' + stray.step, stray.parent.isActive || found->second->parent.isActive},
                stray.node, "has a new parent; it was under " + nameOf(found->second->parent));
            compareContents(found->second->node, stray.node,
                            {stray.parent.path + '/' + stray.step, stray.parent.isActive});
            gone.erase(found);
        }
    }

    /// Writes one line for each parent.
    void describeStrays(std::span<const Stray> strays, const HashedOutline& version, std::string_view what) {
        struct Group {
            const Stray* first = nullptr;
            std::size_t count = 0;
            std::set<std::string> seen{};
            std::vector<std::string> names{};
            std::vector<std::string> otherNames{};
        };
        constexpr std::size_t maxNames = 5;
        std::map<std::string_view, Group> groups;
        for (const Stray& stray : strays) {
            if (stray.hasMoved) continue;
            Group& group = groups.try_emplace(stray.parent.path, Group{&stray}).first->second;
            group.count += static_cast<std::size_t>(version[stray.node].copies);
            const std::string name = shortened(version[stray.node].label);
            if (group.seen.insert(name).second)
                (group.names.size() < maxNames ? group.names : group.otherNames).push_back(name);
        }
        for (const auto& [path, group] : groups) {
            const Stray& first = *group.first;
            const auto describe = [&, &group = group](const std::string& parent) {
                return fmt::format("{} {} {}: {}{}", counted(group.count, "node"), what, parent,
                                   joined(group.names, ", "), group.otherNames.empty() ? "" : ", ...");
            };
            addLine(describe(nameOf(first.parent)), describe(withoutIndices(nameOf(first.parent))), first.parent,
                    &version == &now_ ? first.node : first.parentNow, group.otherNames);
        }
    }

    HashedOutline before_;
    HashedOutline now_;
    std::vector<Stray> added_;
    std::vector<Stray> removed_;
    std::vector<Holder> holders_;
    /// This maps a node of the earlier version to the one that it is now.
    std::map<std::size_t, std::size_t> partners_;
    std::vector<Line> lines_;
    std::map<std::string, std::size_t> lineNumbers_;
    OutlineChanges changes_;
};

}  // namespace

OutlineChanges describeSceneChanges(const LoadedScene& before, Loader& loaderBefore, const LoadedScene& now,
                                    Loader& loaderNow) {
    if (before.document && now.document)
        return OutlineComparer(outlineDocument(before, loaderBefore), outlineDocument(now, loaderNow)).run();
    return OutlineComparer(outlineDescription(before, loaderBefore.files()), outlineDescription(now, loaderNow.files()))
        .run();
}

}  // namespace quadshot
