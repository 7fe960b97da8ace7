#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/base/source.h"
#include "core/skeleton/dragonbones/timeline.h"
#include "core/skeleton/figure.h"

namespace quadshot::dragonbones {

// In DragonBones' files y is down, so angles are clockwise. Here they are in degrees.

using skeleton::Affine2;
using skeleton::Point;

struct Transform {
    Point position{};
    double rotation = 0;
    /// The y axis is turned by this much more than the x axis.
    double skew = 0;
    Point scale{1};

    Affine2 matrix() const;
};

struct Bone {
    std::string name;
    Index parent = none;
    double length = 0;
    Transform setup{};
    bool inheritsTranslation = true;
    bool inheritsRotation = true;
    bool inheritsScale = true;
    /// These are the constraints whose chains start at it.
    std::vector<Index> constraints{};
};

struct IkConstraint {
    std::string name;
    Index root = 0;
    /// This is the second bone of a chain of two.
    Index tip = none;
    Index target = 0;
    double weight = 1;
    bool bendsPositive = true;
};

struct Mesh {
    struct Influence {
        Index vertex = 0;
        Index bone = 0;
        double weight = 0;
    };

    std::vector<Point> uvs;
    std::vector<Index> triangles;
    /// There is one for each vertex, or else one for each influence, in the space of its bone.
    std::vector<Point> points;
    bool isWeighted = false;
    std::vector<Influence> influences;
};

struct Display {
    std::string name;
    /// This names the picture in the atlas. It is empty if the display is no image and no mesh.
    std::string picture{};
    Affine2 placement{};
    /// This share of an image's size lies before its origin.
    Point pivot{0.5};
    Index mesh = none;
    bool deforms = true;
    /// These are the armature that stands in the slot's place, if any, and what it plays instead of its default.
    Index armature = none;
    std::string animation{};
};

struct Slot {
    std::string name;
    Index bone = none;
    skeleton::BlendMode blend = skeleton::BlendMode::Normal;
    skeleton::Rgba color{1};
    /// With -1, the slot shows nothing.
    int display = 0;
    std::vector<Display> displays{};
};

/// Has the armature inside a slot, or those on a bone, play an animation.
struct Action {
    std::string animation;
    Index slot = none;
    Index bone = none;
    double frame = 0;
};

struct Animation {
    std::string name;
    double frames = 1;
    /// 0 means for ever.
    int playTimes = 1;
    /// It takes this many times as long as its frames do.
    double stretch = 1;
    /// Each has at least one key.
    std::vector<Timeline> timelines{};
    /// They are in the order of their frames.
    std::vector<Action> actions{};
};

struct Armature {
    std::string name;
    double frameRate = 0;
    std::vector<Bone> bones{};
    /// Each bone comes after its parent and the targets of its constraints.
    std::vector<Index> boneOrder{};
    std::vector<IkConstraint> constraints{};
    std::vector<Slot> slots{};
    std::vector<Mesh> meshes{};
    std::vector<Animation> animations{};
    /// It plays this animation inside another armature.
    Index defaultAnimation = none;
    /// These are the most work and vertices that one pose takes, with the armatures inside it.
    double maxWork = 0;
    double maxVertices = 0;
    /// This many levels of armatures lie inside it.
    int depth = 0;
    /// It or an armature inside it has surfaces or path constraints.
    bool hasUndrawnParts = false;
};

/// This holds a _ske.json or a .dbbin file.
struct Armatures {
    std::vector<Armature> all;
};

/// This holds a _tex.json file.
struct Atlas {
    struct Picture {
        Point corner{};
        Point size{};
        /// These say where the untrimmed picture starts, from the corner, and give its size.
        Point frameCorner{};
        Point frameSize{};
        bool isRotated = false;
    };

    /// The path is relative to the atlas.
    std::string image;
    /// Its pictures were made this many times smaller.
    double reduction = 1;
    std::map<std::string, Picture> pictures{};
};

Armatures readArmatures(const Source& source, Diagnostics& diagnostics);
Atlas readAtlas(const Source& source, Diagnostics& diagnostics);

}  // namespace quadshot::dragonbones
