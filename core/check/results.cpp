#include "core/check/results.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/base/text.h"

namespace quadshot {
namespace {

std::string summarizeChanges(const SuiteResult& suite) {
    std::vector<std::string> parts;
    for (const Change change : {Change::Changed, Change::Added, Change::Removed, Change::Unchanged}) {
        if (const auto renamed = std::ranges::count_if(suite.cases, &CaseResult::isOnlyRenamed);
            renamed > 0 && change == Change::Unchanged)
            parts.push_back(fmt::format("{} renamed", renamed));
        const auto count = std::ranges::count_if(suite.cases, [&](const CaseResult& result) {
            return result.comparison && result.comparison->change == change && !result.isOnlyRenamed();
        });
        if (count > 0) parts.push_back(fmt::format("{} {}", count, nameOf(change)));
    }
    return fmt::format("{} compared with {}{}{}", counted(suite.cases.size(), "scene"), printable(suite.against),
                       parts.empty() ? "" : ": ", joined(parts, ", "));
}

}  // namespace

void CaseResult::addWarnings(const std::vector<Diagnostic>& more) {
    for (const Diagnostic& warning : more) {
        warnings.push_back(warning);
        if (warning.severity != Severity::Error) continue;
        add(Verdict::Errored, {.message = warning.message, .location = warning.location, .kind = warning.kind});
        accept.clear();
    }
}

void CaseResult::waiveFailure() {
    if (verdict != Verdict::Failed || !comparison) return;
    verdict = Verdict::Passed;
    comparison->change = std::max(comparison->change, Change::Changed);
    for (const Finding& finding : findings) {
        comparison->lines.push_back(finding.message);
        for (const std::string& detail : finding.details) comparison->lines.push_back("  " + detail);
        for (const auto& [line, items] : finding.folded) foldUnder("  " + line, items, comparison->folded);
    }
    findings.clear();
}

std::optional<CaseResult> SuiteResult::wholeSuiteFailure() const {
    if (shard.count > 1) return std::nullopt;
    CaseResult whole{"(whole suite)", ""};
    const auto lacksBudget = [](const CaseResult& result) { return result.verdict == Verdict::NoBudget; };
    if (!missingShards.empty()) {
        whole.add(Verdict::Failed, {"no results from shard " + joined(missingShards, ", ")});
    } else if (cases.empty()) {
        whole.add(Verdict::Failed, {"no scene was found"});
    } else if (std::ranges::all_of(cases, lacksBudget)) {
        whole.add(Verdict::Failed, {"no scene has a budget, so nothing was checked",
                                    {},
                                    {R"(give a scene a "budget", or pass --max-draw-calls N or --baseline FILE)"}});
    }
    if (!orphans.empty() && command == "check") {
        whole.add(Verdict::Failed, {"the baseline has " + counted(orphans.size(), "orphan") +
                                        ", whose scene is gone; --update removes such entries",
                                    {},
                                    orphans});
        if (whole.findings.size() == 1) whole.accept = accept;
    }
    if (!orphans.empty() && command != "check")
        whole.add(Verdict::Failed,
                  {counted(orphans.size(), "orphaned golden file") +
                       ", which no scene makes; --prune on a whole run removes those that quadshot wrote",
                   {orphans[0]},
                   orphans});
    for (const Diagnostic& warning : warnings) {
        // A reference that broke in an asset that no scene leads to is a failure of the change, and not bad input.
        if (warning.kind == Warning::BrokenReference && warning.severity == Severity::Error) {
            whole.add(Verdict::Failed, {warning.message, warning.location, {}, warning.kind});
        } else {
            whole.addWarnings({warning});
        }
    }
    whole.warnings.clear();  // The reports list them with the suite.
    return whole.isBad() ? std::optional(whole) : std::nullopt;
}

std::vector<CaseResult> SuiteResult::worstFirst() const {
    std::vector<CaseResult> all = cases;
    if (auto whole = wholeSuiteFailure()) all.push_back(std::move(*whole));
    std::ranges::stable_sort(all, std::greater{}, &CaseResult::verdict);
    return all;
}

Verdict SuiteResult::verdict() const {
    const std::optional<CaseResult> whole = wholeSuiteFailure();
    Verdict worst = whole ? whole->verdict : Verdict::Passed;
    for (const CaseResult& result : cases) worst = std::max(worst, result.verdict);
    return worst;
}

std::string SuiteResult::platformClause() const {
    std::set<std::string> platforms;
    for (const CaseResult& result : cases) platforms.insert(result.platform);
    platforms.erase("");
    return platforms.empty() ? "" : fmt::format("; counted for {}", fmt::join(platforms, " and "));
}

std::string SuiteResult::summary() const {
    std::map<Verdict, std::size_t> counts;
    for (const CaseResult& result : cases) ++counts[std::min(result.verdict, Verdict::Errored)];
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [kind, count] : counts) {
        parts.push_back(kind == Verdict::Errored
                            ? counted(count, "error")
                            : fmt::format("{} {}{}", count, kind == Verdict::NoBudget ? "with " : "", nameOf(kind)));
    }
    std::string text = counted(cases.size(), "scene") + (parts.empty() ? "" : ": " + joined(parts, ", "));
    if (!against.empty()) {
        // Those that passed come first, and are told by what became of them.
        if (counts.contains(Verdict::Passed)) parts.erase(parts.begin());
        text = summarizeChanges(*this) + (parts.empty() ? "" : "; " + joined(parts, ", "));
    }
    text += platformClause();
    if (!pruned.empty()) text += "; " + counted(pruned.size(), "orphan") + " removed";
    if (wholeSuiteFailure()) text += "; the suite as a whole failed";
    return shard.count > 1 ? fmt::format("shard {}/{}, {}", shard.index, shard.count, text) : text;
}

bool SuiteResult::canBeAccepted() const {
    return std::ranges::any_of(cases, [](const CaseResult& result) { return !result.accept.empty(); });
}

SuiteResult joinShards(std::vector<std::pair<std::string, SuiteResult>> shards) {
    const auto& [firstFile, first] = shards.at(0);
    // Every shard says the same about the suite as a whole.
    SuiteResult whole = first;
    whole.shard = {};
    whole.cases.clear();
    std::map<int, std::string> files;
    for (auto& [file, part] : shards) {
        if (part.command != whole.command || part.against != whole.against || part.suiteId != whole.suiteId ||
            part.shard.count != first.shard.count) {
            throw InputError({file}, "these results are not of the same command, scenes and number of shards as " +
                                         inQuotes(firstFile));
        }
        if (const auto [other, isNew] = files.emplace(part.shard.index, file); !isNew) {
            throw InputError({file}, fmt::format("shard {}/{} is also in {}", part.shard.index, part.shard.count,
                                                 inQuotes(other->second)));
        }
        if (whole.coverage && part.coverage) whole.coverage->add(*part.coverage);
        std::ranges::move(part.cases, std::back_inserter(whole.cases));
    }
    for (int index = 1; index <= first.shard.count; ++index) {
        if (!files.contains(index)) whole.missingShards.push_back(fmt::format("{}/{}", index, first.shard.count));
    }
    std::ranges::sort(whole.cases, {}, &CaseResult::name);
    return whole;
}

}  // namespace quadshot
