#include "core/check/known_skips.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "core/analysis/explanation.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

/// Pairs the nodes that are skipped now with those of a record. Each is paired at most once.
class SkipPairing {
public:
    SkipPairing(const Json& record, std::span<const SkippedNode> now)
        : record_(record), isPaired_(record["skipped"].items().size()) {
        unpaired_.reserve(now.size());
        for (const SkippedNode& node : now) unpaired_.push_back(&node);
    }

    /// Pairs nodes that have the same cause, and whose paths give the same key.
    void pairBy(const std::function<std::string(const std::string&)>& keyOf) {
        std::multimap<std::pair<std::string, std::string>, std::size_t> known;
        for (std::size_t i = 0; i < isPaired_.size(); ++i) {
            const std::string key = keyOf(shortened(record_["skipped"].at(i).text()));
            const Json& causes = record_[skipCausesKey].at(i);
            if (causes.isText()) known.emplace(std::pair(key, causes.text()), i);
            for (const Json& cause : causes.items()) known.emplace(std::pair(key, cause.text()), i);
        }
        const auto pairOff = [&](const std::pair<std::string, std::string>& wanted) {
            for (auto at = known.lower_bound(wanted); at != known.end() && at->first == wanted; at = known.erase(at)) {
                if (isPaired_[at->second]) continue;
                isPaired_[at->second] = true;
                return true;
            }
            return false;
        };
        std::erase_if(unpaired_, [&](const SkippedNode* node) {
            const std::string key = keyOf(shortened(node->path));
            return pairOff({key, causeOf(*node)}) || pairOff({key, std::string(nameOf(node->cause))});
        });
    }

    const std::vector<const SkippedNode*>& unpaired() const { return unpaired_; }

private:
    const Json& record_;
    std::vector<bool> isPaired_;
    std::vector<const SkippedNode*> unpaired_;
};

}  // namespace

std::string causeOf(const SkippedNode& node) {
    const std::string name(nameOf(node.cause));
    return node.cause == SkipCause::Marked ? name + ": " + validUtf8(node.reason) : name;
}

bool mayBeUnlisted(const Json& record, SkipCause cause) {
    return std::ranges::any_of(record[unlistedCausesKey].items(),
                               [&](const Json& name) { return name.text() == nameOf(cause); });
}

std::optional<std::string> describeSkipChange(const Json& golden, std::span<const SkippedNode> now) {
    if (!golden.has("skipped")) return std::nullopt;
    const std::size_t before = golden["skipped"].items().size();
    const std::string counts = fmt::format("skipped nodes {} -> {}", before, now.size());
    SkipPairing pairing(golden, now);
    pairing.pairBy([](const std::string& /*path*/) { return std::string(); });
    for (const SkippedNode* node : pairing.unpaired()) {
        // If a node of an unlisted cause drew before, the picture or the counts have changed.
        if (!mayBeUnlisted(golden, node->cause)) return fmt::format("{} ({}: {})", counts, node->path, node->reason);
    }
    return now.size() != before && !golden.has(unlistedCausesKey) ? std::optional(counts) : std::nullopt;
}

std::vector<const SkippedNode*> findUnrecordedSkips(const Json& entry, std::span<const SkippedNode> now) {
    SkipPairing pairing(entry, now);
    pairing.pairBy(std::identity{});
    // An inserted sibling renumbers those after it.
    pairing.pairBy(withoutIndices);
    return pairing.unpaired();
}

}  // namespace quadshot
