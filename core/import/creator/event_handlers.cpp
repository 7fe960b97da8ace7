#include "core/import/creator/event_handlers.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <set>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/import/creator/script_classes.h"
#include "core/import/creator/script_words.h"
#include "core/import/creator_classes.h"

namespace quadshot::creator {
namespace {

/// This says what a script's source says of its members.
struct ScriptMembers {
    std::set<std::string> names;
    /// This is the class that it extends, as it is written.
    std::string base;
    bool hasMixins = false;
};

/// It takes too many names, never too few: a call of a free function looks like a method.
ScriptMembers findMembers(std::string_view source) {
    ScriptMembers members{.names = {}, .base = std::string(findExtendsClause(source))};
    for (std::size_t at = 0; at < source.size();) {
        const std::string_view rest = source.substr(at);
        const std::size_t prose = lengthOfProse(rest);
        const auto word = static_cast<std::size_t>(std::ranges::find_if_not(rest, isInIdentifier) - rest.begin());
        const bool followsDot = at > 0 && source[at - 1] == '.';
        at += std::max<std::size_t>({prose, word, 1});
        if (word == 0 && (prose < 2 || rest[0] == '/')) continue;
        const std::size_t next = source.find_first_not_of(" \t\r\n", at);
        const std::string_view marks = followsDot ? "=" : "(:=<,}?!]";
        if (next == std::string_view::npos || marks.find(source[next]) == std::string_view::npos) continue;
        if (word == 0 && source[next] == ',') continue;
        members.names.emplace(word > 0 ? rest.substr(0, word) : rest.substr(1, prose - 2));
    }
    members.hasMixins = members.names.contains("mixins") || members.names.contains("applyMixins");
    return members;
}

bool surelyLacks(const Path& first, const std::string& method, AssetResolver& assets) {
    constexpr auto inherited = std::to_array<std::string_view>({"destroy", "unscheduleAllCallbacks"});
    constexpr int longestChain = 16;
    AssetStore& store = assets.store();
    const Path* script = &first;
    for (int depth = 0; depth < longestChain && script != nullptr && store.isInsideRoot(*script); ++depth) {
        Diagnostics none;
        const auto members = store.cached<ScriptMembers>(*script, none, [&](Diagnostics& /*own*/) {
            std::string source;
            store.files().readInto(script->string(), source, static_cast<std::size_t>(limits::fileBytes.max));
            return findMembers(source);
        });
        if (members->hasMixins || members->names.contains(method)) return false;
        const Path* base = assets.index().scriptCalled(members->base);
        if (base == nullptr && findClass(members->base) == "cc.Component")
            return std::ranges::count(inherited, method) == 0;
        script = base;
    }
    return false;
}

}  // namespace

std::optional<BrokenReference> findFaultOfHandler(const SavedFile& file, const Json& event, AssetResolver& assets) {
    const std::string& method = event["handler"].text();
    // The editor saves a row that nobody has filled in.
    if (method.empty()) return std::nullopt;
    const auto fault = [&](std::string_view kind, const std::string& why) {
        return BrokenReference{fmt::format("{} {}", kind, shortened(method)),
                               fmt::format("the handler {} is never called: {}", inQuotes(method), why),
                               {*file.name, event["handler"].position}};
    };
    const Json& target = file.entry(event["target"]);
    if (!isNodeEntry(target)) {
        // Creator 3 saves a target inside a prefab's instance apart from the event.
        const auto setsTarget = [&](const Json& entry) {
            if (entry["__type__"].text() != "cc.TargetOverrideInfo") return false;
            const Json::Array& path = entry["propertyPath"].items();
            return !path.empty() && path.back().text() == "target";
        };
        if (std::ranges::any_of(file.entries->items(), setsTarget)) return std::nullopt;
        return fault("handler-target", "it has no target node");
    }

    const std::string& id = event["_componentId"].text();
    const AssetIndex& index = assets.index();
    const Path* named = id.empty() ? index.scriptCalled(event["component"].text()) : index.scriptWithId(id);
    if (named == nullptr) return std::nullopt;
    // The engine also takes a subclass of the component that is named.
    bool hasScript = false;
    for (const Json& reference : target["_components"].items()) {
        const Path* script = index.scriptWithId(file.entry(reference)["__type__"].text());
        if (script == nullptr) continue;
        if (!surelyLacks(*script, method, assets)) return std::nullopt;
        hasScript = hasScript || *script == *named;
    }
    const std::string name = inQuotes(named->filename().string());
    if (hasScript) return fault("handler-method", name + " has no such method");
    // The components of a prefab's instance are in the prefab's file.
    if (!target.has("_components") || file.entry(target["_prefab"])["sync"].boolean()) return std::nullopt;
    return fault("handler-component", fmt::format("its target {} has no {}", inQuotes(target["_name"].text()), name));
}

}  // namespace quadshot::creator
