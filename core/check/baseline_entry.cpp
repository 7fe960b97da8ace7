#include "core/check/baseline_entry.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>

#include <fmt/format.h>

#include "core/analysis/draw_changes.h"
#include "core/base/text.h"
#include "core/check/known_skips.h"
#include "core/check/scene_references.h"

namespace quadshot {

PeakCost::PeakCost(const LoadedScene& scene, const Baseline::Measures& measures) : scene_(scene), measures_(measures) {
    for (const std::string_view name : Baseline::recorded) peaks_.try_emplace(std::string(name));
    for (const auto& [name, slack] : measures) peaks_.try_emplace(name);
}

void PeakCost::observe(const Statistics& counts) {
    for (auto& [name, peak] : peaks_) {
        const double value = counts.value(name).value();
        if (value <= peak.value) continue;
        peak = {value, counts.frame};
        if (name == "drawCalls") mostExpensiveDraws_ = describeDraws(scene_, NodesNamed::First);
    }
}

Json PeakCost::toEntry(const std::string& identity) const {
    Json entry;
    if (!identity.empty()) entry.set("uuid", identity);
    for (const std::string_view name : Baseline::recorded) entry.set(name, peaks_.at(std::string(name)).value);
    for (const auto& [name, slack] : measures_) entry.set(name, peaks_.at(name).value);
    return entry
        .set("skipped", Json::arrayOf(scene_.skipped, [](const SkippedNode& node) { return shortened(node.path); }))
        .set(skipCausesKey, Json::arrayOf(scene_.skipped, causeOf))
        .set(brokenReferencesKey, recordBrokenReferences(scene_))
        .set("draws", recordDraws(mostExpensiveDraws_));
}

void PeakCost::compare(const Json& entry, CaseResult& result) const {
    constexpr std::size_t maxLines = 8;
    constexpr double decimals = 1000;
    const SourceLocation root{scene_.description.file, scene_.description.root->writtenAt};
    std::vector<std::string> rises;
    std::vector<std::string> unrecorded;
    for (const auto& [name, slack] : measures_) {
        if (!entry.has(name)) {
            unrecorded.push_back(name);
            continue;
        }
        const Peak& peak = peaks_.at(name);
        const double stored = entry[name].number();
        const double limit = std::round((stored + slack.outOf(stored)) * decimals) / decimals;
        if (name == "drawCalls" || peak.value > limit) result.measures.push_back({name, peak.value, limit, "baseline"});
        if (peak.value <= limit) continue;
        rises.push_back(fmt::format("{} {} -> {}{}{}", name, stored, peak.value,
                                    peak.frame != 0 ? fmt::format(" in frame {}", peak.frame) : "",
                                    limit > stored ? fmt::format(" ({} allowed)", limit) : ""));
    }
    if (!rises.empty()) {
        const auto changedAt = locateDrawChange(entry["draws"], mostExpensiveDraws_, scene_);
        result.add(Verdict::Failed, Finding{"over the baseline: " + joined(rises, ", "),
                                            {root.file, changedAt.value_or(root.position)},
                                            describeDrawChanges(entry["draws"], mostExpensiveDraws_, SIZE_MAX)}
                                        .withDetailsUpTo(maxLines));
    }

    const bool isWhole = !entry[Baseline::onlyRisesKey].boolean();
    const auto wasNeverRecorded = [](const std::string& name) {
        return std::ranges::count(Baseline::recorded, name) == 0;
    };
    if (!unrecorded.empty() &&
        (isWhole || unrecorded.size() == measures_.size() || std::ranges::any_of(unrecorded, wasNeverRecorded)))
        result.add(Verdict::Failed, {"its entry in the baseline has no " + joined(unrecorded, ", "), root});
    if (isWhole && entry["drawCalls"].number() > 0 && peaks_.at("drawCalls").value == 0)
        result.add(Verdict::Failed, {"nothing is drawn now, but the baseline has " +
                                         counted(static_cast<std::size_t>(entry["drawCalls"].integer()), "draw call"),
                                     root});
}

bool PeakCost::drawsLessThan(const Json& entry) const {
    return std::ranges::any_of(std::array{"drawCalls", "vertices", "textures"},
                               [&](const char* name) { return peaks_.at(name).value < entry[name].number(); });
}

std::vector<const SkippedNode*> PeakCost::newlySkipped(const Json& entry) const {
    std::vector<const SkippedNode*> nodes = findUnrecordedSkips(entry, scene_.skipped);
    if (!entry.has(unlistedCausesKey) || drawsLessThan(entry)) return nodes;

    // No less is drawn now, so a node of an unlisted cause was skipped then too, unless the entry shows that it drew,
    // or was skipped for another cause.
    std::set<std::string> wasOtherwise;
    for (const Json& draw : entry["draws"].items()) wasOtherwise.insert(draw["node"].text());
    for (const DrawInfo& draw : mostExpensiveDraws_) wasOtherwise.erase(draw.nodes.front());
    for (const Json& path : entry["skipped"].items()) wasOtherwise.insert(path.text());
    std::erase_if(nodes, [&](const SkippedNode* node) {
        return mayBeUnlisted(entry, node->cause) && !wasOtherwise.contains(node->path);
    });
    return nodes;
}

}  // namespace quadshot
