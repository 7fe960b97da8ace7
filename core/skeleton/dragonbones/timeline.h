#pragma once

#include <cstdint>
#include <vector>

#include "core/skeleton/index.h"

namespace quadshot::dragonbones {

using skeleton::Index;
using skeleton::none;

/// Brings an angle into (-180, 180], as a half turn goes the positive way in the engine.
double shortTurn(double degrees);

/// A tween is the way from a key to the next.
struct Tween {
    /// The first six are in the order of the binary format's numbers.
    enum class Kind : std::uint8_t { None, Line, Samples, QuadIn, QuadOut, SineInOut, Curve };

    Kind kind = Kind::None;
    /// This is the share of an easing, against a line.
    double strength = 0;
    /// These are samples at even steps between (0, 0) and (1, 1), or the inner points of a chain of Bézier curves
    /// between them.
    std::vector<double> numbers{};
};

struct Key {
    double frame = 0;
    Tween tween{};
};

/// A timeline has the keys of a few numbers that change together.
struct Timeline {
    /// These are the binary format's numbers.
    enum class Kind : std::uint8_t {
        /// Its values are the slots from back to front.
        Order = 1,
        /// Its values are those of the next three together.
        Bone = 10,
        Translation = 11,
        /// Its values are the rotation and the skew.
        Rotation = 12,
        Scale = 13,
        Display = 20,
        /// Its values are red, green, blue and alpha, from 0 to 1.
        Color = 21,
        /// Its values are an x and a y for each of the mesh's points.
        Deform = 22,
        /// Its values are the weight, and 1 if the chain bends the positive way.
        Ik = 30,
    };

    Kind kind = Kind::Order;
    /// This is a bone, a slot or a constraint.
    Index target = 0;
    /// A deform counts only while its slot shows this mesh.
    Index mesh = none;
    /// It takes this many times as long as its animation, and is ahead by this share of it.
    double stretch = 1;
    double lead = 0;
    std::vector<Key> keys{};
    /// Each key has the same number of them.
    std::vector<double> values{};

    std::size_t width() const { return values.size() / keys.size(); }
    double valueOf(std::size_t key, std::size_t channel) const { return values[key * width() + channel]; }
};

/// This says how far an animation has played.
struct Progress {
    double seconds = 0;
    double frameRate = 1;
    /// This is the length of one round.
    double frames = 1;
    /// 0 means for ever.
    int playTimes = 1;

    struct Place {
        /// This many rounds lie before it.
        double round = 0;
        double frame = 0;
    };
    Place place() const;
    double secondsAt(Place place) const { return (place.round * frames + place.frame) / frameRate; }
};

/// A sample has a timeline's values at one time.
class Sample {
public:
    Sample(const Timeline& timeline, Progress progress);

    std::size_t key() const { return from_; }
    double operator[](std::size_t channel) const;
    /// Gives the value at the key before, which is not tweened.
    double held(std::size_t channel) const { return timeline_->valueOf(from_, channel); }

private:
    const Timeline* timeline_;
    std::size_t from_ = 0;
    std::size_t to_ = 0;
    double share_ = 0;
};

}  // namespace quadshot::dragonbones
