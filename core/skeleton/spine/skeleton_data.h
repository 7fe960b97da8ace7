#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/base/source.h"
#include "core/skeleton/figure.h"
#include "core/skeleton/plane.h"
#include "core/skeleton/spine/animation.h"

namespace quadshot::spine {

// The enums are in the order of the binary format's numbers.
enum class Inherit : std::uint8_t { Normal, OnlyTranslation, NoRotationOrReflection, NoScale, NoScaleOrReflection };

/// This is a bone's place in its parent.
struct Local {
    Point position{};
    double rotation = 0;
    Point scale{1};
    Point shear{};
};

struct Bone {
    std::string name;
    /// It comes earlier in the list.
    Index parent = none;
    double length = 0;
    Local setup{};
    Inherit inherit = Inherit::Normal;
    /// It is active only in the skins that list it or a bone below it.
    bool needsSkin = false;
};

struct Slot {
    std::string name;
    Index bone = 0;
    Rgba color{1};
    Rgb dark{0};
    /// A placeholder is a slot and a key together. Skins fill placeholders with attachments.
    Index placeholder = none;
    BlendMode blend = BlendMode::Normal;
};

struct Constraint {
    std::string name;
    int order = 0;
    bool needsSkin = false;
    std::vector<Index> bones;
    /// The target is a bone. For a path constraint, it is a slot.
    Index target = 0;
};

struct IkConstraint : Constraint {
    /// These can be keyed.
    struct Settings {
        double mix = 1;
        double softness = 0;
        bool bendsPositive = true;
        bool compresses = false;
        bool stretches = false;
    } setup;
    bool isUniform = false;
};

struct TransformConstraint : Constraint {
    struct Settings {
        double rotation = 1;
        Point position{1};
        Point scale{1};
        double shear = 1;
    } setup;
    Local offset;
    bool isLocal = false;
    bool isRelative = false;
};

struct PathConstraint : Constraint {
    enum class Spacing : std::uint8_t { Length, Fixed, Percent, Proportional };
    enum class Rotation : std::uint8_t { Tangent, Chain, ChainScale };

    struct Settings {
        double position = 0;
        double spacing = 0;
        double mixRotation = 1;
        Point mixPosition{1};
    } setup;
    bool positionIsShare = true;
    Spacing spacingMode = Spacing::Length;
    Rotation rotationMode = Rotation::Tangent;
    double rotationOffset = 0;
};

/// An influence is a bone's part in a point.
struct Influence {
    /// `none` stands for the slot's own bone.
    Index bone = none;
    Point position{};
    double weight = 1;
};

/// A shape has the points of a mesh, a path or a clipping polygon.
struct Shape {
    std::vector<Influence> influences;
    /// For each point, this says where its influences end.
    std::vector<std::size_t> ends;
    /// Only a mesh has these.
    std::vector<Point> uvs;
    std::vector<Index> triangles;
    /// A path has here the running total of its length after each curve.
    std::vector<double> lengths;
};

/// A sequence is a set of numbered pictures, as Spine 4.1 has them.
struct Sequence {
    /// The count is 0 for an attachment with one picture.
    Index count = 0;
    int firstNumber = 1;
    int digits = 0;
    Index setupIndex = 0;
};

struct Attachment {
    enum class Kind : std::uint8_t { Other, Region, Mesh, Path, Clipping };

    Kind kind = Kind::Other;
    /// This is its own name, which may differ from the key that a skin has it under.
    std::string name;
    std::string regionName;
    Rgba color{1};
    Sequence sequence;
    /// For a region, this takes the untrimmed picture, as a unit square around the origin, into its bone.
    Affine2 placement;
    /// Linked meshes share their parent's.
    std::shared_ptr<const Shape> shape;
    /// It follows the deform and sequence keys of this attachment.
    Index keyedAs = none;
    bool isClosed = false;
    bool hasConstantSpeed = true;
    Index endSlot = none;
};

struct Skin {
    std::string name;
    /// The key is a placeholder.
    std::unordered_map<Index, Index> attachments{};
    std::vector<Index> bones{};
    std::vector<Index> ikConstraints{};
    std::vector<Index> transformConstraints{};
    std::vector<Index> pathConstraints{};
};

/// This holds a skeleton's .json or .skel file. Every index in it is valid.
struct SkeletonData {
    /// This is the version of the editor that exported the file.
    std::string version;
    /// The size is absent if the file does not give it.
    std::optional<Point> size;
    std::vector<Bone> bones;
    std::vector<Slot> slots;
    std::vector<IkConstraint> ikConstraints;
    std::vector<TransformConstraint> transformConstraints;
    std::vector<PathConstraint> pathConstraints;
    /// They are not simulated.
    std::size_t physicsConstraints = 0;
    /// This gives the slot of each placeholder.
    std::vector<Index> placeholders;
    std::vector<Attachment> attachments;
    std::vector<Skin> skins;
    std::vector<Animation> animations;
    /// This names one part of an old file that the runtime of Spine 3.8 no longer reads, if it has any.
    std::string outdatedPart;

    bool isFromSpine4() const { return version.starts_with("4."); }
};

constexpr std::string_view defaultSkinName = "default";

/// Reads the file as binary if its name ends in .skel or .bin, and otherwise as JSON. A version that is not read is an
/// InputError.
SkeletonData readSkeleton(const Source& source, Diagnostics& diagnostics);

}  // namespace quadshot::spine
