#include "core/check/stored_format.h"

#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "core/base/fields.h"
#include "core/check/baseline.h"
#include "core/check/known_skips.h"
#include "core/scene/skip_cause.h"

// Releases 0.1.0 and 0.2.0 both wrote format 1, so only their keys tell them apart.

namespace quadshot {
namespace {

template <typename... Causes>
Json causeList(Causes... causes) {
    return Json::Array{Json(nameOf(causes))...};
}

/// Replaces each item of the list, or each member of the object, that `parent` has under the key.
void migrateEach(Json& parent, std::string_view key, void (*migrate)(Json&)) {
    const Json& old = parent[key];
    if (!old.isArray() && !old.isObject()) return;
    Json::Array items = old.items();
    Json::Object members = old.members();
    for (Json& item : items) {
        if (item.isObject()) migrate(item);
    }
    for (Json::Member& member : members) {
        if (member.value.isObject()) migrate(member.value);
    }
    Json migrated = old.isArray() ? Json(std::move(items)) : Json(std::move(members));
    migrated.position = old.position;
    parent.set(key, std::move(migrated));
}

/// Release 0.2.0 stored a cause as the start of its message. A scene file can mark a node with the same words.
Json causesOfMessage(const Json& stored) {
    const std::string& message = stored.text();
    SkipCause cause = SkipCause::BrokenAsset;
    if (message.starts_with("the script ")) {
        cause = SkipCause::ScriptRenderer;
    } else if (message.ends_with(" is not a component that quadshot knows, and may draw")) {
        cause = SkipCause::UnknownComponent;
    } else if (message.ends_with(" is not drawn")) {
        cause = SkipCause::NotDrawn;
    }
    return causeList(cause).push(causeOf({.path = {}, .reason = message, .cause = SkipCause::Marked}));
}

void migrateSkips(Json& record) {
    if (record.has(skipCausesKey)) {
        record.set(skipCausesKey, Json::arrayOf(record[skipCausesKey].items(), causesOfMessage));
        return;
    }
    // Release 0.1.0 stored no causes. It left out broken assets, unknown components and most scripts in silence.
    const Json listed = causeList(SkipCause::Marked, SkipCause::NotDrawn, SkipCause::ScriptRenderer);
    record.set(skipCausesKey, Json::Array(record["skipped"].items().size(), listed));
    record.set(unlistedCausesKey,
               causeList(SkipCause::UnknownComponent, SkipCause::ScriptRenderer, SkipCause::BrokenAsset));
}

void migrateGolden(Json& golden) {
    if (golden.has("skipped")) migrateSkips(golden);
}

void migrateBaseline(Json& baseline) {
    migrateEach(baseline, "scenes", [](Json& entry) {
        // An entry of 0.1.0 was held only against a rise.
        if (!entry.has(skipCausesKey)) entry.set(Baseline::onlyRisesKey, true);
        migrateSkips(entry);
    });
    // Release 0.1.0 had no measures, and named its entries from the working folder.
    if (!baseline.has("measures")) baseline.set(Baseline::fromWorkingFolderKey, true);
}

/// Release 0.1.0 had no levels, and only told a note from a warning.
void migrateWarnings(Json& owner) {
    migrateEach(owner, "warnings", [](Json& warning) {
        if (!warning.has("level"))
            warning.set("level", nameOf(warning["isNote"].boolean() ? Severity::Note : Severity::Warning));
    });
}

void migrateResults(Json& results) {
    migrateWarnings(results);
    migrateEach(results, "cases", migrateWarnings);
}

}  // namespace

Json readStoredFile(const Source& source, StoredKind kind) {
    Diagnostics duplicateKeys;
    Json json = parseJson(source, duplicateKeys);
    if (!json.isObject()) return json;
    ParseContext context{source.file, duplicateKeys};
    const Value version(json["version"], context, "version");
    const int format = json.has("version") ? version.integer(1) : 1;
    if (format > storedFormat)
        version.fail(fmt::format("format version {} needs a newer quadshot; this one reads versions up to {}", format,
                                 storedFormat));
    if (format == storedFormat) return json;
    switch (kind) {
        case StoredKind::Golden: migrateGolden(json); break;
        case StoredKind::Baseline: migrateBaseline(json); break;
        case StoredKind::Results: migrateResults(json); break;
    }
    json.set("version", storedFormat);
    return json;
}

}  // namespace quadshot
