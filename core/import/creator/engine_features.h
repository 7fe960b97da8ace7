#pragma once

#include <compare>
#include <optional>
#include <string_view>

#include "core/base/json.h"
#include "core/draw/engines/engine_features.h"

namespace quadshot::creator {

/// This is a version of Creator.
struct Release {
    int generation = 0;
    int feature = 0;
    int patch = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 inside a defaulted <=> for a pointer
    auto operator<=>(const Release&) const = default;

    /// It reads "3.8.7" and "2.4.0-rc.1". A missing patch number stands for the last one.
    static std::optional<Release> parse(std::string_view text);
};

/// These are the releases whose rules quadshot has. A project that names no release is taken to use one of them.
constexpr Release latestCreator1{1, 10, 3};
constexpr Release latestCreator2{2, 4, 13};
constexpr Release latestCreator3{3, 8, 8};

/// `settings` is the project's settings/project.json.
EngineFeatures featuresOfCreator2(Release release, const Json& settings);
/// `settings` is the project's settings/v2/packages/engine.json.
EngineFeatures featuresOfCreator3(Release release, const Json& settings);

/// Newer editors keep several sets of modules, and name the one that builds use.
const Json& chosenModules(const Json& modules);

}  // namespace quadshot::creator
