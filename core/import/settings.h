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

/// Reads "A:B" or "A:B:STEP", which runs from A up to but not including B.
FrameNumbers parseFrameRange(std::string_view text, const SourceLocation& location);
/// Reads "WxH".
Size parseSize(std::string_view text);

/// These are the numbers of a frame that a budget can hold, besides those under "breaks".
constexpr std::array<std::string_view, 8> statisticNames{"drawCalls", "vertices", "commands",     "nodes",
                                                         "culled",    "textures", "textureBytes", "overdraw"};

constexpr std::array<std::string_view, 5> backendNames{"auto", "cpu", "egl", "osmesa", "gpu"};

/// This is what a game is built for, which sets some of the engine's defaults.
enum class Platform : std::uint8_t { Web, Native, Minigame };
constexpr std::array<std::string_view, 3> platformNames{"web", "native", "minigame"};

constexpr std::string_view nameOf(Platform platform) {
    return platformNames[static_cast<std::size_t>(platform)];
}

/// This says where a prefab is shown: so that all of it can be seen, or where it was saved.
enum class Framing : std::uint8_t { Auto, Saved };
constexpr std::array<std::string_view, 2> framingNames{"auto", "saved"};

struct GoldenSettings {
    std::optional<FrameNumbers> frames;
    std::optional<int> levels;
    std::optional<Allowance> maxPixels;
    std::optional<std::vector<PixelBox>> ignore;

    Tolerance toleranceFor(Size picture) const;
};

/// This says how to run and judge a scene, as far as one source says: the flags, the scene, or an entry of
/// quadshot.json.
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
    /// This says whether clips play, and a scene is shown settled.
    std::optional<bool> clips;
    /// The paths in a Cocos Studio file are relative to this folder.
    std::optional<Path> resourceRoot;
    /// This says whether Cocos Studio's own art is drawn with stand-ins where its files are absent.
    std::optional<bool> standIns;
    std::optional<Framing> framing;
    std::optional<Color> background;
    /// These are the paths of nodes to make active.
    std::vector<std::string> shown;
    /// This says whether a suite has a case for each inactive subtree.
    std::optional<bool> hidden;
    std::optional<std::string> language;
    std::optional<std::vector<std::string>> languages;
    Budget budget;
    /// The key is a node's path.
    std::map<std::string, Budget> nodeBudgets;
    GoldenSettings golden;
    WarningLevels warnings;

    /// Gives the frames for a budget or for goldens, which may have their `own`. The flags win even over those.
    FrameNumbers framesFor(const std::optional<FrameNumbers>& own, const Settings& flags) const {
        return flags.frames.value_or(own.value_or(frames.value_or(FrameNumbers{0})));
    }

    /// Tells whether it asks for frames, for any purpose.
    bool namesFrames() const;

    /// Tells whether it says which screen the scene is shown on.
    bool namesScreen() const { return size || device; }

    /// Takes from `defaults` what this leaves open.
    void fillFrom(const Settings& defaults);
};

Device readDevice(const Value& value);
Budget readBudget(const Value& value);
WarningLevels readWarningLevels(const Value& value);
/// Reads the keys that a scene and an entry of quadshot.json have in common.
Settings readSceneSettings(Fields& fields);
/// Reads the keys that the top level of quadshot.json and its entries have in common.
Settings readProjectSettings(Fields& fields);
Settings readEntrySettings(Fields& fields);

}  // namespace quadshot
