#include "core/import/creator/saved_links.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"

namespace quadshot::creator {

std::string nodePathOf(const SavedFile& file, const Json& entry) {
    // A damaged file can have a cycle of parents.
    constexpr int deepest = 64;
    std::string path;
    const Json* node = isNodeEntry(entry) ? &entry : &file.entry(entry["node"]);
    for (int depth = 0; depth < deepest && isNodeEntry(*node) && (*node)["__type__"].text() != "cc.Scene"; ++depth) {
        path.insert(0, '/' + shortened((*node)["_name"].text()));
        node = &file.entry((*node)["_parent"]);
    }
    return shortened(path);
}

std::vector<BrokenReference> findShiftedLinks(const SavedFile& file) {
    std::vector<BrokenReference> shifted;
    const auto check = [&](std::string_view list, std::string_view backLink, std::string_view what) {
        // An entry that two nodes list has a warning of its own.
        std::vector<const Json*> agreed;
        std::vector<std::pair<const Json*, const Json*>> disputed;
        for (const Json& owner : file.entries->items()) {
            if (!isNodeEntry(owner)) continue;
            for (const Json& reference : owner[list].items()) {
                const Json& listed = file.entry(reference);
                if (&file.entry(listed[backLink]) == &owner) {
                    agreed.push_back(&listed);
                } else if (listed[backLink].has("__id__")) {
                    disputed.emplace_back(&owner, &listed);
                }
            }
        }
        if (!disputed.empty()) std::ranges::sort(agreed);
        for (const auto& [owner, listed] : disputed) {
            if (std::ranges::binary_search(agreed, listed)) continue;
            const Json& link = (*listed)[backLink];
            shifted.push_back(
                {fmt::format("shifted {}", backLink),
                 fmt::format(R"(the "{}" of a {} of {} is entry {}, which is not that node; a merge may have )"
                             "shifted the ids",
                             backLink, what, inQuotes((*owner)["_name"].text()), link["__id__"].integer()),
                 {*file.name, link.position, nodePathOf(file, *owner)}});
        }
    };
    check("_children", "_parent", "child");
    check("_components", "node", "component");
    return shifted;
}

void warnOfShiftedLinks(const SavedFile& file, Diagnostics& diagnostics) {
    for (const BrokenReference& link : findShiftedLinks(file))
        diagnostics.warn(Warning::BrokenReference, link.location, link.message);
}

}  // namespace quadshot::creator
