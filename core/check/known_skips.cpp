#include "core/check/known_skips.h"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "core/analysis/explanation.h"
#include "core/base/text.h"

namespace quadshot {

std::string causeOf(const SkippedNode& node) {
    const std::string_view reason = node.reason;
    return validUtf8(node.isBrokenAsset ? reason.substr(0, std::min(reason.find(": "), reason.find("; "))) : reason);
}

std::optional<std::string> describeSkipChange(const Json& golden, std::span<const SkippedNode> now) {
    if (!golden.has("skipped")) return std::nullopt;
    const std::size_t before = golden["skipped"].items().size();
    const std::string counts = fmt::format("skipped nodes {} -> {}", before, now.size());
    if (!golden.has(skipCausesKey)) {
        // It lists no broken asset. One that broke since then has changed the counts. So has a node that can
        // be drawn now, if it shows anything.
        const auto listed = static_cast<std::size_t>(std::ranges::count(now, false, &SkippedNode::isBrokenAsset));
        return listed > before ? std::optional(counts) : std::nullopt;
    }
    std::multiset<std::string> known;
    for (const Json& cause : golden[skipCausesKey].items()) known.insert(cause.text());
    for (const SkippedNode& node : now) {
        const auto found = known.find(causeOf(node));
        if (found == known.end()) return fmt::format("{} ({}: {})", counts, node.path, node.reason);
        known.erase(found);
    }
    return now.size() != before ? std::optional(counts) : std::nullopt;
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
