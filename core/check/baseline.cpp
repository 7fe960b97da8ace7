#include "core/check/baseline.h"

#include <algorithm>

#include "core/analysis/statistics.h"
#include "core/base/byte_units.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/check/stored_format.h"
#include "core/platform/portable_name.h"

namespace quadshot {
namespace {

Baseline::Measures readMeasures(const Value& value) {
    Baseline::Measures measures;
    for (const auto& [name, slack] : value.entries()) {
        if (!Statistics().value(name)) slack.fail("no statistic " + inQuotes(name) + didYouMean(name, statisticNames));
        const std::optional<double> bytes = name == "textureBytes" ? parseBytes(slack.json().text()) : std::nullopt;
        measures.emplace_back(name, bytes ? Allowance{.amount = *bytes} : readAllowance(slack));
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
    const Json json = readStoredFile(source, StoredKind::Baseline);
    if (!json["scenes"].isObject()) throw InputError({source.file}, "not a baseline: it has no object \"scenes\"");
    Diagnostics discarded;
    ParseContext context{source.file, discarded};
    Fields fields(Value(json, context, ""));
    if (const auto folder = fields.find("base")) base = folder->text();
    isNamedFromWorkingFolder = json[fromWorkingFolderKey].boolean();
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
        Json whole = Json::Object{{"version", storedFormat}};
        if (base) whole.set("base", *base);
        Source source{file, toText(whole.set("measures", held).set("scenes", std::move(scenes)))};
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
