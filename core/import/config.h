#pragma once

#include "core/import/settings.h"
#include "core/platform/file_system.h"

namespace quadshot {

/// A quadshot.json, or the defaults where there is none. Its paths are absolute.
struct Config {
    static constexpr std::string_view fileName = "quadshot.json";

    struct Entry {
        std::vector<std::string> globs;
        Settings settings;
    };

    Path folder;
    Path base;
    Path goldenDir;
    std::vector<std::string> exclude{};
    /// A Creator script's file name or id, and the class that it extends.
    std::map<std::string, std::string> scripts{};
    std::vector<Entry> entries{};
    /// Those at the top, which an entry can override.
    WarningLevels warnings{};

    static Config defaultsIn(const Path& folder) { return {folder, folder, folder / "golden"}; }

    /// These take a scene's entry path.
    bool excludes(const Path& scene) const { return matches(exclude, scene); }
    /// Of the entries that match, the last wins.
    Settings settingsFor(const Path& scene) const;

private:
    bool matches(const std::vector<std::string>& globs, const Path& scene) const;
};

Config readConfig(const FileSystem& files, const Path& file, Diagnostics& diagnostics);

/// Refuses a document whose "version" is not one that this release reads.
void checkFormatVersion(Fields& document);

}  // namespace quadshot
