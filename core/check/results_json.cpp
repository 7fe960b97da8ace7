#include "core/check/results_json.h"

#include <algorithm>

#include "core/base/encoding.h"
#include "core/base/fields.h"
#include "core/base/limits.h"
#include "core/check/stored_format.h"

namespace quadshot {
namespace {

Json locationToJson(const SourceLocation& location) {
    return Json::Object{{"file", location.file},
                        {"line", location.position.line},
                        {"column", location.position.column},
                        {"node", location.nodePath}};
}

SourceLocation locationFromJson(const Json& json) {
    return {json["file"].text(), {json["line"].integer(), json["column"].integer()}, json["node"].text()};
}

std::vector<std::string> textsOf(const Json& list) {
    std::vector<std::string> texts;
    for (const Json& item : list.items()) texts.push_back(item.text());
    return texts;
}

void addFolded(const FoldedLines& folded, Json& json) {
    Json list = Json::Array{};
    for (const auto& [line, items] : folded) list.push(Json::Object{{"line", line}, {"items", Json::arrayOf(items)}});
    if (!folded.empty()) json.set("folded", list);
}

FoldedLines foldedIn(const Json& json) {
    FoldedLines folded;
    for (const Json& entry : json["folded"].items()) folded[entry["line"].text()] = textsOf(entry["items"]);
    return folded;
}

Json picturesToJson(const Pictures& pictures) {
    Json json = Json::Object{{"label", pictures.label},
                             {"expected", toBase64(pictures.expected)},
                             {"actual", toBase64(pictures.actual)},
                             {"difference", toBase64(pictures.difference)}};
    if (!pictures.drawnThere.empty())
        json.set("drawnThere",
                 Json::arrayOf(pictures.drawnThere, [](const auto& paths) { return Json::arrayOf(paths); }));
    return json;
}

Pictures picturesFrom(const Json& json) {
    Pictures pictures{json["label"].text(), fromBase64(json["expected"].text()), fromBase64(json["actual"].text()),
                      fromBase64(json["difference"].text())};
    for (const Json& paths : json["drawnThere"].items()) pictures.drawnThere.push_back(textsOf(paths));
    return pictures;
}

/// It counts the parts of a case that only a page shows.
std::size_t bulkBytesOf(const CaseResult& result) {
    std::size_t bytes = result.cost.isNull() ? 0 : toText(result.cost).size();
    const auto addLines = [&](const std::vector<std::string>& lines) {
        for (const std::string& line : lines) bytes += line.size();
    };
    for (const Pictures& pictures : result.pictures) {
        bytes += pictures.expected.size() + pictures.actual.size() + pictures.difference.size();
        std::ranges::for_each(pictures.drawnThere, addLines);
    }
    for (const Finding& finding : result.findings) {
        for (const auto& [line, items] : finding.folded) addLines(items);
    }
    if (!result.comparison) return bytes;
    for (const auto& [line, items] : result.comparison->folded) addLines(items);
    if (result.comparison->film) {
        for (const Film::Still& still : result.comparison->film->stills)
            bytes += still.expected.size() + still.actual.size();
    }
    return bytes;
}

void dropBulk(CaseResult& result) {
    result.pictures.clear();
    result.cost = {};
    for (Finding& finding : result.findings) finding.folded.clear();
    if (!result.comparison) return;
    result.comparison->film.reset();
    result.comparison->folded.clear();
}

Json filmToJson(const Film& film) {
    const Json stills = Json::arrayOf(film.stills, [](const Film::Still& still) {
        return Json::Object{{"frame", still.frame},
                            {"differs", still.differs},
                            {"expected", toBase64(still.expected)},
                            {"actual", toBase64(still.actual)}};
    });
    return Json::Object{{"size", Json::Array{film.size.width, film.size.height}},
                        {"fps", film.fps},
                        {"mostChangedFrame", film.mostChangedFrame},
                        {"stills", stills}};
}

Film filmFrom(const Value& value) {
    Fields fields(value);
    const auto sides = fields.need("size").tuple(2, 2, "[width, height]");
    const Json& json = value.json();
    Film film{{sides[0].integer(1), sides[1].integer(1)}, json["fps"].number(), json["mostChangedFrame"].integer()};
    for (const Json& item : json["stills"].items())
        film.stills.push_back({item["frame"].integer(), item["differs"].boolean(), fromBase64(item["expected"].text()),
                               fromBase64(item["actual"].text())});
    return film;
}

void addComparison(const CaseComparison& comparison, Json& json) {
    json.set("change", nameOf(comparison.change)).set("changes", Json::arrayOf(comparison.lines));
    if (!comparison.wasDrawn) json.set("drawCalls", Json());
    if (comparison.drawCallsBefore) json.set("drawCallsBefore", *comparison.drawCallsBefore);
    if (!comparison.renamedFrom.empty()) json.set("renamedFrom", comparison.renamedFrom);
    if (!comparison.location.file.empty()) json.set("changedAt", locationToJson(comparison.location));
    if (comparison.film) json.set("film", filmToJson(*comparison.film));
    if (comparison.hasLoss) json.set("hasLoss", true);
    addFolded(comparison.folded, json);
}

std::optional<CaseComparison> comparisonIn(Fields& fields) {
    const std::optional<Value> change = fields.find("change");
    if (!change) return std::nullopt;
    const Json& json = fields.object().json();
    CaseComparison comparison{.change = static_cast<Change>(change->oneOf(changeNames)),
                              .wasDrawn = json.has("drawCalls"),
                              .renamedFrom = json["renamedFrom"].text(),
                              .lines = textsOf(json["changes"]),
                              .location = locationFromJson(json["changedAt"]),
                              .folded = foldedIn(json),
                              .hasLoss = json["hasLoss"].boolean()};
    if (const auto before = fields.find("drawCallsBefore"))
        comparison.drawCallsBefore = static_cast<std::size_t>(before->integer(0));
    if (const auto film = fields.find("film")) comparison.film = filmFrom(*film);
    return comparison;
}

Json warningToJson(const Diagnostic& warning) {
    Json json = locationToJson(warning.location);
    if (warning.kind) json.set("name", nameOf(*warning.kind));
    return json.set("level", nameOf(warning.severity))
        .set("message", warning.message)
        .set("isNote", warning.severity == Severity::Note);
}

/// Results of other releases have no names, or some that this one does not know.
std::optional<Warning> warningNamed(const Json& name) {
    for (const auto& [known, kind] : warningNames) {
        if (known == name.text()) return kind;
    }
    return std::nullopt;
}

std::vector<Diagnostic> warningsOf(const Json& list) {
    std::vector<Diagnostic> warnings;
    for (const Json& item : list.items()) {
        Severity severity = Severity::Warning;
        for (const Severity other : {Severity::Note, Severity::Error}) {
            if (item["level"].text() == nameOf(other)) severity = other;
        }
        warnings.push_back({severity, locationFromJson(item), item["message"].text(), warningNamed(item["name"])});
    }
    return warnings;
}

std::optional<NodeCoverage> coverageOf(const Json& json) {
    return json.has("coverage") ? std::optional(NodeCoverage::fromJson(json["coverage"])) : std::nullopt;
}

/// What decides the verdict is validated. The rest is only shown, so that it may be absent.
CaseResult caseFrom(const Value& value) {
    Fields fields(value);
    const Json& json = value.json();
    CaseResult result{fields.need("name").text(), json["file"].text(),
                      static_cast<Verdict>(fields.need("verdict").oneOf(verdictNames)),
                      static_cast<std::size_t>(fields.integer("drawCalls", 0, 0)), json["seconds"].number()};
    result.comparison = comparisonIn(fields);
    for (const Json& item : json["findings"].items())
        result.findings.push_back({item["message"].text(), locationFromJson(item), textsOf(item["details"]),
                                   warningNamed(item["name"]), foldedIn(item)});
    for (const Json& item : json["measures"].items())
        result.measures.push_back(
            {item["subject"].text(), item["value"].number(), item["limit"].number(), item["source"].text()});
    for (const Json& item : json["pictures"].items()) result.pictures.push_back(picturesFrom(item));
    result.warnings = warningsOf(json["warnings"]);
    result.accept = json["accept"].text();
    result.platform = json["platform"].text();
    result.coverage = coverageOf(json);
    result.record = json["record"];
    result.cost = json["cost"];
    if (result.isBad() && result.findings.empty()) value.fail("a scene that did not pass must have \"findings\"");
    return result;
}

}  // namespace

Json toJson(const CaseResult& result) {
    Json json = Json::Object{{"name", result.name},
                             {"file", result.file},
                             {"verdict", nameOf(result.verdict)},
                             {"drawCalls", result.drawCalls},
                             {"seconds", std::round(result.seconds * 1000) / 1000}};
    if (result.comparison) addComparison(*result.comparison, json);
    json.set("findings", Json::arrayOf(result.findings, [](const Finding& finding) {
                 Json item = locationToJson(finding.location);
                 if (finding.kind) item.set("name", nameOf(*finding.kind));
                 addFolded(finding.folded, item);
                 return item.set("message", finding.message).set("details", Json::arrayOf(finding.details));
             }));
    json.set("measures", Json::arrayOf(result.measures, [](const Measure& measure) {
                 return Json::Object{{"subject", measure.subject},
                                     {"value", measure.value},
                                     {"limit", measure.limit},
                                     {"source", measure.source}};
             }));
    json.set("warnings", Json::arrayOf(result.warnings, warningToJson));
    json.set("pictures", Json::arrayOf(result.pictures, picturesToJson));
    if (!result.platform.empty()) json.set("platform", result.platform);
    if (result.coverage) json.set("coverage", result.coverage->toJson());
    if (!result.accept.empty()) json.set("accept", result.accept);
    if (!result.cost.isNull()) json.set("cost", result.cost);
    if (!result.record.isNull()) json.set("record", result.record);
    return json;
}

Json toJson(const SuiteResult& suite) {
    std::size_t bulkBytes = 0;
    const auto withinLimit = [&](CaseResult result) {
        bulkBytes += bulkBytesOf(result);
        if (!limits::fileBytes.allows(2.0 * static_cast<double>(bulkBytes))) dropBulk(result);
        return toJson(result);
    };
    Json json = Json::Object{{"version", storedFormat},
                             {"command", suite.command},
                             {"passed", suite.verdict() < Verdict::Failed},
                             {"summary", suite.summary()},
                             {"shard", Json::Array{suite.shard.index, suite.shard.count}},
                             {"suite", suite.suiteId},
                             {"accept", suite.accept},
                             {"orphans", Json::arrayOf(suite.orphans)},
                             {"pruned", Json::arrayOf(suite.pruned)},
                             {"missingShards", Json::arrayOf(suite.missingShards)},
                             {"warnings", Json::arrayOf(suite.warnings, warningToJson)},
                             {"workingFolder", suite.workingFolder},
                             {"cases", Json::arrayOf(suite.cases, withinLimit)}};
    if (!suite.against.empty()) json.set("against", suite.against);
    if (!suite.settingsChanges.empty()) json.set("settingsChanges", Json::arrayOf(suite.settingsChanges));
    if (suite.coverage) json.set("coverage", suite.coverage->toJson());
    return json;
}

CaseResult readCaseResult(const Source& source) {
    Diagnostics discarded;
    const Json json = parseJson(source, discarded);
    ParseContext context{source.file, discarded};
    return caseFrom(Value(json, context, ""));
}

SuiteResult readSuiteResult(const Source& source) {
    const Json json = readStoredFile(source, StoredKind::Results);
    if (!json.has("cases")) throw InputError({source.file}, "not a file that --results wrote");
    Diagnostics discarded;
    ParseContext context{source.file, discarded};
    Fields fields(Value(json, context, ""));
    const std::vector<Value> shard = fields.need("shard").tuple(2, 2, "[index, count]");
    const int count = shard[1].integer(1, static_cast<int>(limits::shards.max));
    return {.command = fields.need("command").text(),
            .against = json["against"].text(),
            .shard = {shard[0].integer(1, count), count},
            .suiteId = fields.need("suite").text(),
            .cases = fields.need("cases").listOf(caseFrom),
            .orphans = textsOf(json["orphans"]),
            .pruned = textsOf(json["pruned"]),
            .missingShards = textsOf(json["missingShards"]),
            .accept = json["accept"].text(),
            .warnings = warningsOf(json["warnings"]),
            .workingFolder = json["workingFolder"].text(),
            .coverage = coverageOf(json),
            .settingsChanges = textsOf(json["settingsChanges"])};
}

}  // namespace quadshot
