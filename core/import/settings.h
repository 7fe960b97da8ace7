#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/allowance.h"
#include "core/base/fields.h"
#include "core/base/source.h"
#include "core/draw/batcher.h"
#include "core/image/compare.h"
#include "core/import/devices.h"
#include "core/scene/budget.h"

namespace quadshot {

/// "A:B" or "A:B:STEP", from A up to but not including B.
FrameNumbers parseFrameRange(std::string_view text, const SourceLocation& location);
/// "WxH".
Size parseSize(std::string_view text);

/// The numbers of a frame that a budget can hold, besides those under "breaks".
constexpr std::array<std::string_view, 8> statisticNames{"drawCalls", "vertices", "commands",     "nodes",
                                                         "culled",    "textures", "textureBytes", "overdraw"};

constexpr std::array<std::string_view, 5> backendNames{"auto", "cpu", "egl", "osmesa", "gpu"};

/// What a game is built for, which sets some of the engine's defaults.
enum class Platform : std::uint8_t { Web, Native, Minigame };
constexpr std::array<std::string_view, 3> platformNames{"web", "native", "minigame"};

constexpr std::string_view nameOf(Platform platform) {
    return platformNames[static_cast<std::size_t>(platform)];
}

/// Where a prefab is shown: so that all of it can be seen, or where it was saved.
enum class Framing : std::uint8_t { Auto, Saved };
constexpr std::array<std::string_view, 2> framingNames{"auto", "saved"};

struct GoldenSettings {
    std::optional<FrameNumbers> frames;
    std::optional<int> levels;
    std::optional<Allowance> maxPixels;
    std::optional<std::vector<PixelBox>> ignore;

    Tolerance toleranceFor(Size picture) const;
};

/// How to run and judge a scene, as far as one source says: the flags, the scene, or an entry of quadshot.json.
struct Settings {
    std::optional<FrameNumbers> frames;
    std::optional<Size> size;
    std::optional<std::vector<Size>> sizes;
    /// It takes the place of `size`. The importer turns it into a size and insets, once it knows the game's
    /// orientation.
    std::optional<std::string> device;
    std::optional<std::vector<std::string>> devices;
    std::optional<ui::Insets> safeArea;
    std::optional<Batching> batching;
    std::optional<std::string> backend;
    std::optional<std::vector<std::string>> layered;
    std::optional<bool> dynamicAtlas;
    std::optional<bool> autoAtlas;
    std::optional<bool> allowSkipped;
    std::optional<Platform> platform;
    std::optional<bool> scriptsAsClasses;
    /// Whether clips play, and a scene is shown settled.
    std::optional<bool> clips;
    /// What the paths in a Cocos Studio file are relative to.
    std::optional<Path> resourceRoot;
    /// Whether Cocos Studio's own art is drawn with stand-ins where its files are absent.
    std::optional<bool> standIns;
    std::optional<Framing> framing;
    std::optional<Color> background;
    /// The paths of nodes to make active.
    std::vector<std::string> shown;
    /// Whether a suite has a case for each inactive subtree.
    std::optional<bool> hidden;
    std::optional<std::string> language;
    std::optional<std::vector<std::string>> languages;
    Budget budget;
    /// By node path.
    std::map<std::string, Budget> nodeBudgets;
    GoldenSettings golden;
    WarningLevels warnings;

    /// The frames for a budget or for goldens, which may have their `own`. The flags win even over those.
    FrameNumbers framesFor(const std::optional<FrameNumbers>& own, const Settings& flags) const {
        return flags.frames.value_or(own.value_or(frames.value_or(FrameNumbers{0})));
    }

    /// Whether it asks for frames, for any purpose.
    bool namesFrames() const;

    /// Whether it says which screen the scene is shown on.
    bool namesScreen() const { return size || device; }

    /// Takes from `defaults` what this leaves open.
    void fillFrom(const Settings& defaults);
};

Device readDevice(const Value& value);
Budget readBudget(const Value& value);
WarningLevels readWarningLevels(const Value& value);
/// The keys that a scene and an entry of quadshot.json have in common.
Settings readSceneSettings(Fields& fields);
/// The keys that the top level of quadshot.json and its entries have in common.
Settings readProjectSettings(Fields& fields);
Settings readEntrySettings(Fields& fields);

}  // namespace quadshot
