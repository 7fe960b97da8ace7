#include "core/check/baseline.h"

#include <algorithm>

#include "core/analysis/statistics.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/platform/portable_name.h"

namespace quadshot {
namespace {

Baseline::Measures readMeasures(const Value& value) {
    Baseline::Measures measures;
    for (const auto& [name, slack] : value.entries()) {
        if (!Statistics().value(name)) slack.fail("no statistic " + inQuotes(name) + didYouMean(name, statisticNames));
        measures.emplace_back(name, readAllowance(slack));
    }
    if (measures.empty()) value.fail("\"measures\" is empty, so this baseline holds nothing");
    return measures;
}

Json withoutDraws(const Json& entry) {
    Json::Object members = entry.members();
    std::erase_if(members, [](const Json::Member& member) { return member.key == "draws"; });
    return members;
}

}  // namespace

Baseline::Baseline() {
    // A longer string changes these two, and that is no fault.
    constexpr Allowance tenPercent{.amount = 10, .isPercentage = true};
    measures = {{"drawCalls", {}}, {"vertices", tenPercent}, {"textures", {}}, {"textureBytes", tenPercent}};
}

Baseline::Baseline(const Source& source) {
    Diagnostics discarded;
    const Json json = parseJson(source, discarded);
    if (!json["scenes"].isObject()) throw InputError({source.file}, "not a baseline: it has no object \"scenes\"");
    ParseContext context{source.file, discarded};
    Fields fields(Value(json, context, ""));
    checkFormatVersion(fields);
    namesMeasures = json.has("measures");
    for (const std::string_view name : recorded) measures.emplace_back(name, Allowance{});
    fields.read("measures", measures, readMeasures);
    for (const auto& [key, value] : fields.need("scenes").entries()) {
        Fields entry(value);
        for (const auto& [name, slack] : measures) {
            if (const auto stored = entry.find(name); stored && !stored->json().isNumber())
                stored->failExpecting("a number");
        }
        entries[portableName(key)] = value.json();
    }
}

std::string Baseline::text(const std::string& file) const {
    Json held;
    for (const auto& [name, slack] : measures) held.set(name, slack.toJson());
    const auto write = [&](const auto& convert) {
        Json::Object scenes;
        for (const auto& [key, entry] : entries) scenes.push_back({key, convert(entry)});
        Source source{file, toText(Json::Object{{"version", 1}, {"measures", held}, {"scenes", std::move(scenes)}})};
        limits::fileBytes.check(source.bytes.size(), {file});
        Diagnostics discarded;
        parseJson(source, discarded);
        return std::move(source.bytes);
    };
    try {
        return write(std::identity{});
    } catch (const LimitError&) {
        // The draws only explain a failure, so they can go.
        return write(withoutDraws);
    }
}

}  // namespace quadshot
