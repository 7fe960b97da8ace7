#pragma once

#include "core/assets/font_families.h"
#include "core/import/glob_set.h"
#include "core/import/settings.h"

namespace quadshot {

/// These are the kinds of edit that `fix` can make.
constexpr std::array<std::string_view, 11> fixKindNames{"atlas",        "packable",     "label",  "layer",
                                                        "order",        "material",     "blend",  "cameraLayer",
                                                        "dynamicAtlas", "vertexBuffer", "modules"};

/// This says what the flags or the settings say of those kinds.
struct FixKinds {
    std::vector<std::string> with{};
    std::vector<std::string> only{};
    std::vector<std::string> skip{};
};

struct FixSettings {
    FixKinds kinds{};
    GlobSet keptFiles{};
    std::vector<std::string> keptNodes{};
};

/// This is a quadshot.json, or the defaults where there is none. Its paths are absolute.
struct Config {
    static constexpr std::string_view fileName = "quadshot.json";

    /// This is one pattern of an entry's "match".
    struct Match {
        std::string glob;
        SourceLocation writtenAt;
        std::size_t entry = 0;
    };

    Path folder;
    Path base;
    Path goldenDir;
    /// It is false for the defaults.
    bool isWritten = false;
    GlobSet exclude{};
    /// This maps a Creator script's file name or id to the class that it extends.
    std::map<std::string, std::string> scripts{};
    FontFamilies fonts{};
    /// This gives the file of each language's texts.
    std::map<std::string, Path> languages{};
    /// See ui::Language.
    std::map<std::string, std::string> textKeys{};
    Devices devices = builtInDevices();
    std::vector<Settings> entries{};
    std::vector<Match> matches{};
    /// These are the patterns of `matches`, in the same order.
    GlobSet matchGlobs{};
    /// These are the settings at the top, which an entry can override.
    Settings defaults{};
    FixSettings fix{};

    static Config defaultsIn(const Path& folder) { return {folder, folder, folder / "golden"}; }

    /// The result has the built-in languages too.
    std::vector<std::string_view> languageNames() const;

    std::vector<std::string_view> deviceNames() const;
    /// If the settings name a device, gives them its size and its insets for a game of this design resolution.
    void applyDevice(Settings& settings, Vec2 design) const;

    /// These take a scene's entry path.
    bool excludes(const Path& scene) const;
    /// Gives the indices into `matches` that fit the scene, in rising order.
    std::vector<std::size_t> matchesFitting(const Path& scene) const;
    /// Of the entries that match, the last wins.
    Settings settingsFor(const Path& scene) const;
};

Config readConfig(const AssetStore& store, const Path& file, Diagnostics& diagnostics);

/// Refuses a document whose "version" is not one that this release reads.
void checkFormatVersion(Fields& document);

}  // namespace quadshot
