#include "core/check/baseline.h"

#include <algorithm>

namespace quadshot {

Baseline::Baseline(const Source& source) {
    Diagnostics discarded;
    const Json json = parseJson(source, discarded);
    if (!json["scenes"].isObject()) throw InputError({source.file}, "not a baseline: it has no object \"scenes\"");
    ParseContext context{source.file, discarded};
    Fields fields(Value(json, context, ""));
    checkFormatVersion(fields);
    for (const auto& [key, value] : fields.need("scenes").entries()) {
        Fields record(value);
        for (const std::string_view name : statistics) {
            if (const auto stored = record.find(name); stored && !stored->json().isNumber())
                stored->failExpecting("a number");
        }
        records_[key] = value.json();
    }
}

const Json* Baseline::find(const std::string& key) const {
    const auto found = records_.find(key);
    return found == records_.end() ? nullptr : &found->second;
}

void Baseline::dropRemoved(const Suite& suite) {
    std::set<std::string> present;
    for (const Case& each : suite.cases) {
        if (each.error) return;  // then its sizes, and so its keys, are unknown
        present.insert(each.key);
    }
    std::erase_if(records_, [&](const auto& entry) {
        const auto wasSearched = [&](const auto& folder) {
            return isInside((folder.second->base / entry.first).lexically_normal(), folder.first);
        };
        return !present.contains(entry.first) && std::ranges::any_of(suite.folders, wasSearched);
    });
}

std::string Baseline::text() const {
    Json::Object scenes;
    for (const auto& [key, record] : records_) scenes.push_back({key, record});
    return toText(Json::Object{{"version", 1}, {"scenes", std::move(scenes)}});
}

void refuseSharedKeys(Suite& suite) {
    std::map<std::string, Case*> owners;
    for (Case& each : suite.cases) {
        const auto [owner, isNew] = owners.try_emplace(each.key, &each);
        if (isNew) continue;
        const std::string message =
            owner->second->name + " and " + each.name + " map to one entry of the baseline; give each project its own";
        for (Case* conflicting : {owner->second, &each})
            conflicting->error = {Severity::Error, {conflicting->file.string()}, message};
    }
}

}  // namespace quadshot
