#include "core/import/creator/script_classes.h"

#include <cctype>

#include "core/base/text.h"
#include "core/import/creator_classes.h"

namespace quadshot::creator {
namespace {

bool isNameCharacter(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$' || c == '.';
}

bool isInComment(std::string_view source, std::size_t at) {
    constexpr std::size_t longestLookBack = 400;
    const std::string_view before = source.substr(at - std::min(at, longestLookBack), std::min(at, longestLookBack));
    const std::string_view line = trimmed(before.substr(before.rfind('\n') + 1));
    return line.find("//") != std::string_view::npos || line.starts_with('*') || line.starts_with("/*");
}

}  // namespace

std::string_view findExtendsClause(std::string_view source) {
    constexpr std::string_view keyword = "extends";
    std::string_view last;
    // A file may define helper classes first. Its component is the one that is exported, or else the last.
    for (std::size_t at = source.find(keyword); at != std::string_view::npos; at = source.find(keyword, at + 1)) {
        const std::string_view rest = source.substr(at + keyword.size());
        const std::size_t start = rest.find_first_not_of(" \t\r\n:");
        if (start == 0 || start == std::string_view::npos || (at > 0 && isNameCharacter(source[at - 1])) ||
            isInComment(source, at))
            continue;

        constexpr std::size_t longestHead = 200;
        std::string_view head = source.substr(at - std::min(at, longestHead), std::min(at, longestHead));
        head.remove_prefix(head.find_last_of(";{}") + 1);
        const bool isKey = rest.substr(0, start).find(':') != std::string_view::npos;
        const bool isTypeParameter = std::ranges::count(head, '<') > std::ranges::count(head, '>');
        if (!isKey && (head.find("class ") == std::string_view::npos || isTypeParameter)) continue;

        const std::string_view name = rest.substr(start);
        const std::string_view found =
            name.substr(0, static_cast<std::size_t>(std::ranges::find_if_not(name, isNameCharacter) - name.begin()));
        if (head.find("export") != std::string_view::npos && head.find("ccclass") != std::string_view::npos)
            return found;
        last = found;
    }
    return last;
}

std::string_view ScriptClasses::extendedInSource(const Path* script, int depth) const {
    constexpr int longestChain = 16;
    constexpr std::size_t longestSource = 1 << 20;
    std::error_code ignored;
    std::string source;
    if (script == nullptr || depth > longestChain || !store_.isInsideRoot(*script)) return {};
    const FileSystem& files = store_.files();
    if (files.kindOf(*script, ignored) != FileSystem::Kind::regular ||
        !files.readInto(script->string(), source, longestSource))
        return {};
    const std::string base(findExtendsClause(source));
    // By custom a class stands in a file of its own name.
    const Path* own = index_.scriptCalled(base);
    return own != nullptr && *own != *script ? extendedInSource(own, depth + 1) : findClass(base);
}

std::string_view ScriptClasses::extendedBy(const Json& script) {
    const std::string& id = script["__type__"].text();
    const auto [entry, isNew] = bySource_.try_emplace(id);
    if (isNew) entry->second = extendedInSource(index_.scriptWithId(id), 0);
    if (entry->second == "cc.Component") return {};
    return entry->second.empty() ? classWithFieldsOf(script) : entry->second;
}

std::string ScriptClasses::classToRead(const Json& entry) {
    const std::string& type = entry["__type__"].text();
    if (!config_.scripts.empty()) {
        const Path script = index_.scriptName(type);
        for (const std::string& key : {type, script.stem().string(), script.string()}) {
            if (const auto mapped = config_.scripts.find(key); mapped != config_.scripts.end()) return mapped->second;
        }
    }
    const std::string_view extended =
        treatsAsClasses_ && kindOfClass(type) == ClassKind::Script ? extendedBy(entry) : "";
    return extended.empty() ? type : std::string(extended);
}

}  // namespace quadshot::creator
