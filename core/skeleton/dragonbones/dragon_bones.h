#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/base/source.h"
#include "core/skeleton/figure.h"
#include "core/skeleton/spine/skeleton_data.h"

namespace quadshot::dragonbones {

// Of a DragonBones file, only what decides its draw calls is read: which slots show, in which order and blend mode.

using skeleton::Index;

struct Display {
    /// The picture in the atlas; empty if it is no image and no mesh.
    std::string picture;
    std::size_t triangles = 2;
    /// The armature that stands in the slot's place, if any.
    Index armature = skeleton::none;
};

struct Slot {
    std::string name;
    skeleton::BlendMode blend = skeleton::BlendMode::Normal;
    /// -1 for none.
    int display = 0;
    std::vector<Display> displays{};
};

/// The times of its keys are frame numbers.
struct Animation {
    std::string name;
    double frames = 0;
    /// 0 for ever.
    int playTimes = 1;
    /// Each value is the number of a display of the track's slot.
    std::vector<spine::Track> displays{};
    spine::Keyed<std::vector<spine::SlotShift>> order{};
};

struct Armature {
    std::string name;
    double frameRate = 0;
    /// Corners of the box around its setup pose, with y up.
    skeleton::Point low{};
    skeleton::Point high{};
    std::vector<Slot> slots{};
    std::vector<Animation> animations{};
    /// What it plays inside another armature.
    Index defaultAnimation = skeleton::none;
    /// The most slots, keyed values and triangles that one pose takes, with the armatures inside it.
    double maxWork = 0;
};

/// A _ske.json or a .dbbin file.
struct Armatures {
    std::vector<Armature> all;
};

/// A _tex.json file.
struct Atlas {
    /// Relative to the atlas.
    std::string image;
    std::set<std::string> pictures;
};

Armatures readArmatures(const Source& source, Diagnostics& diagnostics);
Atlas readAtlas(const Source& source, Diagnostics& diagnostics);

/// One armature and what it plays.
struct Playing {
    Index armature = 0;
    Index animation = skeleton::none;
    /// 0 for ever, and -1 for as often as the animation says.
    int playTimes = -1;
};

/// Gives each slot that shows as many triangles as the engine draws. They span the armature's box, but have no area.
void makeFigure(const Armatures& armatures, const Atlas& atlas, const Playing& playing, double seconds,
                skeleton::Figure& figure);

}  // namespace quadshot::dragonbones
