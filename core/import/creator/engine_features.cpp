#include "core/import/creator/engine_features.h"

#include <algorithm>
#include <array>
#include <limits>
#include <string>
#include <vector>

#include "core/base/text.h"

namespace quadshot::creator {
namespace {

struct ModuleClasses {
    std::string_view name;
    /// They are separated by spaces.
    std::string_view classes;
};

constexpr auto modulesOfCreator2 = std::to_array<ModuleClasses>({
    {"3D Particle", "cc.ParticleSystem3D"},
    {"Animation", "cc.Animation"},
    {"Button", "cc.Button"},
    {"DragonBones", "dragonBones.ArmatureDisplay"},
    {"EditBox", "cc.EditBox"},
    {"Graphics", "cc.Graphics"},
    {"Label", "cc.Label"},
    {"Label Effect", "cc.LabelOutline cc.LabelShadow"},
    {"Layout", "cc.Layout"},
    {"Mask", "cc.Mask"},
    {"Mesh", "cc.MeshRenderer"},
    {"MotionStreak", "cc.MotionStreak"},
    {"PageView", "cc.PageView"},
    {"PageViewIndicator", "cc.PageViewIndicator"},
    {"ParticleSystem", "cc.ParticleSystem"},
    {"ProgressBar", "cc.ProgressBar"},
    {"RichText", "cc.RichText"},
    {"SafeArea", "cc.SafeArea"},
    {"ScrollBar", "cc.Scrollbar"},
    {"ScrollView", "cc.ScrollView"},
    {"Slider", "cc.Slider"},
    {"Spine Skeleton", "sp.Skeleton"},
    {"Sprite", "cc.Sprite"},
    {"TiledMap", "cc.TiledMap cc.TiledLayer cc.TiledObjectGroup"},
    {"Toggle", "cc.Toggle cc.ToggleContainer"},
    {"VideoPlayer", "cc.VideoPlayer"},
    {"WebView", "cc.WebView"},
    {"Widget", "cc.Widget"},
});

/// Every Creator 3 has these modules.
constexpr auto modulesOfCreator3 = std::to_array<ModuleClasses>({
    {"dragon-bones", "dragonBones.ArmatureDisplay"},
    {"particle", "cc.ParticleSystem"},
    {"particle-2d", "cc.ParticleSystem2D cc.MotionStreak"},
    {"spine", "sp.Skeleton"},
    {"terrain", "cc.Terrain"},
    {"tiled-map", "cc.TiledMap cc.TiledLayer cc.TiledObjectGroup"},
    {"video", "cc.VideoPlayer"},
    {"webview", "cc.WebView"},
});

/// Late releases of Creator 3.8 made these into modules of their own.
constexpr auto modulesSplitFrom2D = std::to_array<ModuleClasses>({
    {"graphics", "cc.Graphics"},
    {"mask", "cc.Mask"},
    {"rich-text", "cc.RichText"},
    {"ui-skew", "cc.UISkew"},
});

bool listsName(const Json& list, std::string_view name) {
    return std::ranges::any_of(list.items(), [&](const Json& item) { return item.text() == name; });
}

void leaveOut(const ModuleClasses& unticked, EngineFeatures& features) {
    for (const std::string_view name : split(unticked.classes, ' '))
        features.untickedClasses.emplace(name, unticked.name);
}

void leaveOutUnticked(const Json& chosen, EngineFeatures& features) {
    const Json& ticked = chosen["includeModules"];
    const auto isTicked = [&](const ModuleClasses& each) {
        return listsName(ticked, each.name) ||
               (each.name == "spine" && (listsName(ticked, "spine-3.8") || listsName(ticked, "spine-4.2")));
    };
    // A list that an older editor wrote lacks a newer module, though nobody has unticked it.
    const auto wasUnticked = [&](const ModuleClasses& each) {
        return !isTicked(each) && !chosen["cache"][each.name]["_value"].boolean(true);
    };
    for (const ModuleClasses& each : modulesOfCreator3) {
        if (!isTicked(each)) leaveOut(each, features);
    }
    const bool knowsSplit = std::ranges::any_of(modulesSplitFrom2D, isTicked);
    for (const ModuleClasses& each : modulesSplitFrom2D) {
        if (knowsSplit ? !isTicked(each) : wasUnticked(each)) leaveOut(each, features);
    }
    // A Mask draws its shape with a Graphics, and so brings that class with it.
    if (!features.untickedClasses.contains("cc.Mask")) features.untickedClasses.erase("cc.Graphics");
    const ModuleClasses animation{"animation", "cc.Animation"};
    if (wasUnticked(animation) && !listsName(ticked, "skeletal-animation")) leaveOut(animation, features);
}

}  // namespace

const Json& chosenModules(const Json& modules) {
    if (!modules.has("configs")) return modules;
    return modules["configs"][modules.has("globalConfigKey") ? modules["globalConfigKey"].text() : "defaultConfig"];
}

std::optional<Release> Release::parse(std::string_view text) {
    const std::vector<std::string_view> parts = split(text.substr(0, text.find_first_not_of("0123456789.")), '.');
    if (parts.size() < 2) return std::nullopt;
    const std::optional<int> first = parseInteger(parts[0]);
    const std::optional<int> second = parseInteger(parts[1]);
    if (!first || !second) return std::nullopt;
    constexpr int last = std::numeric_limits<int>::max();
    return Release{*first, *second, parts.size() > 2 ? parseInteger(parts[2]).value_or(last) : last};
}

EngineFeatures featuresOfCreator2(Release release, const Json& settings) {
    const Json& unticked = settings["excluded-modules"];
    // Creator 2.1.0 came out before 2.0.7, and lacks what the later releases of 2.0 added.
    const auto isFrom = [&](Release first) { return release >= first && release != Release{2, 1, 0}; };
    EngineFeatures features{.dynamicAtlas = release >= Release{2, 0, 0} && !listsName(unticked, "Dynamic Atlas"),
                            .cacheModes = isFrom({2, 0, 9}),
                            .bitmapLabels = isFrom({2, 0, 7}),
                            .skeletonBatching = isFrom({2, 0, 9}),
                            .vertexBufferMacro = false,
                            .nativeRenderer = release >= Release{2, 4, 0},
                            .layersScript = release >= Release{2, 4, 0},
                            .sorting2D = EngineFeatures::Module::NotInVersion};
    for (const ModuleClasses& each : modulesOfCreator2) {
        if (listsName(unticked, each.name)) leaveOut(each, features);
    }
    return features;
}

EngineFeatures featuresOfCreator3(Release release, const Json& settings) {
    using enum EngineFeatures::Module;
    using enum EngineFeatures::SpineRuntime;
    const Json& chosen = chosenModules(settings["modules"]);
    const Json& ticked = chosen["includeModules"];
    const EngineFeatures::Module sorting = listsName(ticked, "sorting-2d") ? Ticked : Unticked;
    EngineFeatures features{.paintsAtFrameScale = release >= Release{3, 8, 0},
                            .outlineCastsShadow = release < Release{3, 8, 3},
                            .skeletonBatching = release >= Release{3, 6, 2},
                            .vertexBufferMacro = release >= Release{3, 4, 1},
                            .nativeRenderer = release >= Release{3, 6, 0},
                            .layersScript = true,
                            .sorting2D = release >= Release{3, 8, 7} ? sorting : NotInVersion,
                            .spine = release >= Release{3, 8, 6} && listsName(ticked, "spine-4.2") ? Spine4 : Spine3};
    // A project that has never changed its modules has no list.
    if (!ticked.items().empty()) leaveOutUnticked(chosen, features);
    return features;
}

}  // namespace quadshot::creator
