#include "core/compare/settings_changes.h"

#include <cstddef>
#include <map>

#include <fmt/format.h>

#include "core/base/json.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

/// This has the text of each value, by the keys that lead to it.
using SettingTexts = std::map<std::string, std::string>;

std::string settingOnOneLine(const Json& value) {
    std::vector<std::string> parts;
    for (const Json& item : value.items()) parts.push_back(settingOnOneLine(item));
    for (const Json::Member& member : value.members())
        parts.push_back(member.key + ": " + settingOnOneLine(member.value));
    if (value.isArray()) return "[" + joined(parts, ", ") + "]";
    return value.isObject() ? "{" + joined(parts, ", ") + "}" : std::string(trimmed(toText(value)));
}

void collectSettings(const Json& value, const std::string& key, const std::string& owner, SettingTexts& texts) {
    if (!value.isObject()) texts[key + owner] = settingOnOneLine(value);
    for (const Json::Member& member : value.members())
        collectSettings(member.value, key + (key.empty() ? "" : ".") + member.key, owner, texts);
}

struct SavedSettings {
    SettingTexts texts;
    /// These are the "match" of each entry of "scenes", in order.
    std::vector<std::string> matches;
};

SavedSettings readSavedSettings(const FileSystem& files, const Path& file) {
    if (!files.exists(file)) return {};
    Diagnostics discarded;
    const Json json = parseJson(files.read(file), discarded);
    SavedSettings saved;
    for (const Json::Member& member : json.members()) {
        if (member.key != "scenes") collectSettings(member.value, member.key, "", saved.texts);
    }
    // An entry is known by its patterns, so one that is put before it changes nothing in it.
    std::map<std::string, std::size_t> uses;
    for (const Json& entry : json["scenes"].items()) {
        std::string match = settingOnOneLine(entry["match"]);
        if (const std::size_t use = ++uses[match]; use > 1) match += fmt::format(" (entry {})", use);
        for (const Json::Member& member : entry.members()) {
            if (member.key != "match") collectSettings(member.value, member.key, " of " + match, saved.texts);
        }
        saved.matches.push_back(match);
    }
    return saved;
}

std::vector<std::string> sharedMatches(const SavedSettings& own, const SavedSettings& other) {
    const std::set<std::string> others(other.matches.begin(), other.matches.end());
    std::vector<std::string> shared = own.matches;
    std::erase_if(shared, [&](const std::string& match) { return !others.contains(match); });
    return shared;
}

std::vector<std::string> compareSettings(const SavedSettings& before, const SavedSettings& now) {
    std::vector<std::string> lines;
    for (const auto& [key, text] : now.texts) {
        const auto earlier = before.texts.find(key);
        if (earlier == before.texts.end()) {
            lines.push_back(fmt::format("{} is now {}", key, text));
        } else if (earlier->second != text) {
            lines.push_back(fmt::format("{} {} -> {}", key, earlier->second, text));
        }
    }
    for (const auto& [key, text] : before.texts) {
        if (!now.texts.contains(key)) lines.push_back(fmt::format("{} was {}, and is no longer set", key, text));
    }
    if (sharedMatches(before, now) != sharedMatches(now, before))
        lines.emplace_back("the entries of scenes are in another order");
    return lines;
}

}  // namespace

std::vector<std::string> describeSettingsChanges(const std::set<Path>& folders, const Versions& versions) {
    const FileSystem& files = versions.now.files();
    std::vector<std::string> lines;
    for (const Path& folder : folders) {
        const Path file = folder / Config::fileName;
        const std::string name = files.fromWorkingFolder(file).string() + ": ";
        try {
            const SavedSettings before = readSavedSettings(*versions.earlier, file);
            for (const std::string& line : compareSettings(before, readSavedSettings(files, file)))
                lines.push_back(name + line);
        } catch (const InputError& error) {
            lines.push_back(name + "one version cannot be read: " + error.diagnostic().message);
        }
    }
    return lines;
}

}  // namespace quadshot
