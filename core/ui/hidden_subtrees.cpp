#include "core/ui/hidden_subtrees.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <variant>

#include "core/ui/graft.h"

namespace quadshot::ui {
namespace {

/// Each case lays out the whole list, so a case for every row would take the square of the time.
constexpr std::size_t maxAlikeSubtrees = 16;

/// Subtrees get the same number if they have the same nodes, components and assets.
std::vector<std::size_t> numberAlikeSubtrees(const Document& document, const std::vector<NodeId>& parentsFirst) {
    using Makeup = std::pair<std::vector<std::size_t>, std::vector<std::uintptr_t>>;
    std::map<Makeup, std::size_t> known;
    std::vector<std::size_t> numbers(document.size());
    for (auto id = parentsFirst.rbegin(); id != parentsFirst.rend(); ++id) {
        const Node& node = document[*id];
        Makeup makeup{{node.active ? 1U : 0U, node.children.size()}, {}};
        for (const NodeId child : node.children) makeup.first.push_back(numbers[child]);
        const auto take = [&](const auto& reference) {
            makeup.second.push_back(reinterpret_cast<std::uintptr_t>(reference.asset.get()));
        };
        for (const Component& component : node.components) {
            makeup.first.insert(makeup.first.end(), {component.index(), baseOf(component).enabled ? 1U : 0U});
            if (const auto* sprite = std::get_if<Sprite>(&component)) {
                take(sprite->frame);
                take(sprite->material);
            } else if (const auto* label = std::get_if<Label>(&component)) {
                take(label->font);
                take(label->material);
                makeup.first.push_back(static_cast<std::size_t>(label->cacheMode));
            }
        }
        numbers[*id] = known.try_emplace(std::move(makeup), known.size()).first->second;
    }
    return numbers;
}

/// The rows of a list differ only by the numbers in their paths.
std::string withoutRowNumbers(std::string path) {
    std::erase_if(path, [](char c) { return (c >= '0' && c <= '9') || c == '[' || c == ']'; });
    return path;
}

}  // namespace

std::vector<std::string> findHiddenSubtrees(const Document& document) {
    // This says whether the node, or one that is active below it, is drawable.
    std::vector<bool> draws(document.size());
    const std::vector<NodeId> parentsFirst = subtreeOf(document, Document::top);
    for (auto id = parentsFirst.rbegin(); *id != Document::top; ++id) {
        const Node& node = document[*id];
        if (node.isDrawable()) draws[*id] = true;
        if (draws[*id] && node.active) draws[node.parent] = true;
    }
    const std::vector<std::size_t> numbers = numberAlikeSubtrees(document, parentsFirst);
    std::map<std::pair<std::size_t, std::string>, std::vector<std::size_t>> alike;
    std::vector<std::string> paths;
    document.forEachWithPath([&](NodeId id, const std::string& path) {
        if (document[id].active || !draws[id]) return true;
        alike[{numbers[id], withoutRowNumbers(path)}].push_back(paths.size());
        paths.push_back(path);
        return true;
    });
    for (const auto& [kind, places] : alike) {
        for (std::size_t i = maxAlikeSubtrees - 1; i + 1 < places.size(); ++i) paths[places[i]].clear();
    }
    std::erase(paths, "");
    return paths;
}

}  // namespace quadshot::ui
