#include "core/report/warning_digest.h"

#include <map>
#include <set>

#include <fmt/format.h>

namespace quadshot {
namespace {

/// Notes say the same thing if they have one name and quote one thing, such as a font, whatever they count.
std::string identityOf(const Diagnostic& warning) {
    const std::string& message = warning.message;
    if (warning.severity == Severity::Note && warning.kind) {
        const std::size_t first = message.find('"');
        return std::string(nameOf(*warning.kind)) +
               (first == std::string::npos ? "" : message.substr(first, message.rfind('"') - first));
    }
    return describe(warning);
}

}  // namespace

std::vector<Diagnostic> distinctWarnings(const SuiteResult& suite) {
    struct Tally {
        std::size_t index = 0;
        std::set<std::string_view> scenes{};
    };
    std::vector<Diagnostic> distinct;
    std::map<std::string, Tally> tallies;
    const auto count = [&](const std::vector<Diagnostic>& warnings, std::string_view scene) {
        for (const Diagnostic& warning : warnings) {
            if (warning.severity == Severity::Error) continue;
            const auto [tally, isNew] = tallies.try_emplace(identityOf(warning), Tally{distinct.size()});
            if (isNew) distinct.push_back(warning);
            tally->second.scenes.insert(scene);
        }
    };
    count(suite.warnings, "");
    for (const CaseResult& result : suite.cases) count(result.warnings, result.name);
    for (const auto& [identity, tally] : tallies) {
        if (tally.scenes.size() > 1)
            distinct[tally.index].message += fmt::format(" ({} scenes have one like this)", tally.scenes.size());
    }
    return distinct;
}

std::vector<Diagnostic> warningDigest(const SuiteResult& suite) {
    constexpr std::size_t maxOfOneMessage = 3;
    constexpr std::size_t maxOfOneName = 20;
    struct Tally {
        std::map<std::string, std::size_t> messages;
        std::size_t shown = 0;
        std::size_t hidden = 0;
    };
    std::map<std::pair<std::optional<Warning>, Severity>, Tally> tallies;
    std::vector<Diagnostic> digest;
    for (Diagnostic& warning : distinctWarnings(suite)) {
        Tally& tally = tallies[{warning.kind, warning.severity}];
        const std::size_t times = ++tally.messages[warning.message];
        if (times > maxOfOneMessage || tally.shown >= maxOfOneName) {
            ++tally.hidden;
            continue;
        }
        ++tally.shown;
        digest.push_back(std::move(warning));
    }
    for (const auto& [name, tally] : tallies) {
        if (tally.hidden == 0) continue;
        digest.push_back(
            {.severity = name.second,
             .location = {},
             .message = fmt::format("{} more of this kind; --html, --junit and --results list them", tally.hidden),
             .kind = name.first});
    }
    return digest;
}

std::vector<std::string> describeWarnings(std::span<const Diagnostic> warnings) {
    std::vector<std::string> lines;
    for (const Diagnostic& warning : warnings) {
        if (warning.severity != Severity::Error) lines.push_back(describe(warning));
    }
    return lines;
}

}  // namespace quadshot
