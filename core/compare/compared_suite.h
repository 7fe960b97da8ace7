#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "core/check/suite.h"
#include "core/compare/renames.h"

namespace quadshot {

/// These are the cases of two versions, each with what it was.
struct ComparedSuite {
    /// This is a case of the earlier version, and how it bears on one of `suite`.
    struct Earlier {
        enum class Role : std::uint8_t {
            SameCase,
            /// The case is new, but its scene is not. This is another case of that scene.
            SameScene,
            /// The case in `suite` only stands for this one.
            Removed,
            /// The scene is new.
            None,
        };

        Role role = Role::None;
        Case which{};
        /// For a removed case of a scene that is still there, this is a case that the scene has now.
        std::optional<Case> remaining{};
    };

    /// These are the cases that there are now, and those that were removed.
    Suite suite;
    /// The key is a case's name. A case that is not here was found in the same way in both versions, though it may draw
    /// something else.
    std::map<std::string, Earlier> earlier;

    /// These are the folders whose quadshot.json applies to some case, in either version.
    std::set<Path> settingsFolders{};

    /// Each path has to exist in one version at least.
    static ComparedSuite find(std::span<const Path> paths, const Settings& flags, Versions& versions,
                              std::optional<double> timeLimit);
};

}  // namespace quadshot
