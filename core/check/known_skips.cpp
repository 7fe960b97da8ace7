#include "core/check/known_skips.h"

#include <set>

#include "core/analysis/explanation.h"
#include "core/base/text.h"

namespace quadshot {

std::string causeOf(const SkippedNode& node) {
    const std::string_view reason = node.reason;
    return validUtf8(node.isBrokenAsset ? reason.substr(0, std::min(reason.find(": "), reason.find("; "))) : reason);
}

std::vector<const SkippedNode*> findUnrecordedSkips(const Json& entry, std::span<const SkippedNode> now) {
    using Skip = std::pair<std::string, std::string>;
    const bool hasCauses = entry.has(skipCausesKey);
    std::multiset<Skip> known;
    for (std::size_t i = 0; i < entry["skipped"].items().size(); ++i)
        known.emplace(shortened(entry["skipped"].at(i).text()), entry[skipCausesKey].at(i).text());

    std::vector<const SkippedNode*> unrecorded;
    unrecorded.reserve(now.size());
    for (const SkippedNode& node : now) unrecorded.push_back(&node);
    const auto strikeOutKnown = [&](const auto& pathOf) {
        std::erase_if(unrecorded, [&](const SkippedNode* node) {
            // An entry without causes lists no broken asset, so at a path that it does list, one is a new cause.
            const std::string cause = hasCauses || node->isBrokenAsset ? causeOf(*node) : "";
            const auto found = known.find(Skip(pathOf(shortened(node->path)), cause));
            if (found == known.end()) return false;
            known.erase(found);
            return true;
        });
    };
    strikeOutKnown(std::identity{});
    // An inserted sibling renumbers those after it.
    const std::multiset<Skip> left = std::exchange(known, {});
    for (const auto& [path, why] : left) known.emplace(withoutIndices(path), why);
    strikeOutKnown(withoutIndices);
    return unrecorded;
}

}  // namespace quadshot
