#pragma once

#include <set>
#include <unordered_set>

#include "core/base/folder_set.h"
#include "core/check/case_names.h"
#include "core/check/results.h"
#include "core/import/loader.h"

namespace quadshot {

/// This is one scene at one size or on one device, in one language, and with one hidden subtree shown or none.
struct Case {
    /// Results show this name.
    std::string name;
    Path file;
    /// This is its path from the base folder, with no ".json" and with its suffixes. It is the name of its golden and
    /// its baseline entry.
    std::string key{};
    /// It is null if its quadshot.json could not be read.
    std::shared_ptr<const Config> config{};
    /// The case is loaded with these flags.
    Settings flags{};
    /// This is the path that FileSystem::entryPath gives.
    Path entryPath{};
    /// See Importer::identityOf.
    std::string identity{};
    /// It is never null. Scenes share it, as it can be long.
    std::shared_ptr<const FrameNumbers> goldenFrames = std::make_shared<FrameNumbers>();
    /// This says why it cannot be run, if that is known beforehand.
    std::optional<Diagnostic> error{};

    /// This says whether the run has the scene's hidden subtrees, and the languages and devices that quadshot.json
    /// lists for it.
    bool hasHiddenCases = false;
    bool hasListedLanguages = false;
    bool hasListedDevices = false;
    /// A flag has put this variant in the place of the scene's usual cases.
    bool isPickedByFlag = false;

    /// Tells whether a run with other flags may have a case of this scene with that suffix, which is then no orphan.
    bool leavesOut(std::string_view suffix) const;
    /// A shard's cases depend on their names alone, not on what other scenes there are.
    bool isIn(Shard shard) const;
};

struct Suite {
    /// The cases are sorted by name.
    std::vector<Case> cases;
    /// These are the folders that were searched, and the configuration that applies in each.
    std::map<Path, std::shared_ptr<const Config>> folders;
    /// It is set with --size or --device.
    bool isAtOneSize = false;
    /// These are the same folders, for asking about a path.
    FolderSet searched;
    /// If the files are watched, these are the entry paths of those whose cases, or lack of any, owe nothing to a
    /// changed file.
    std::unordered_set<std::string> unaffected;

    /// These are the entry paths of the files that a quadshot.json excludes.
    std::set<Path> excluded;

    /// Gives the cases that one of `excluded` would have.
    static std::vector<Case> casesOfExcluded(const Path& file, const Settings& flags, Loader& loader,
                                             std::optional<double> timeLimit);
    /// A scene that takes more than `timeLimit` seconds to parse gets an error. `passedOver` has entry paths.
    static Suite find(std::span<const Path> paths, const Settings& flags, Loader& loader,
                      std::optional<double> timeLimit = {}, const std::unordered_set<std::string>& passedOver = {});

    std::string id() const;
};

/// Reads "I/N".
Shard parseShard(std::string_view text);

/// Loads the scene and has `check` fill in the result. Whatever goes wrong is in the result, and is not thrown.
CaseResult runCase(const Case& which, Loader& loader, bool strict,
                   const std::function<void(LoadedScene&, CaseResult&)>& check);

}  // namespace quadshot
