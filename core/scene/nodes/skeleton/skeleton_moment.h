#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/color.h"

namespace quadshot {

class Json;
class Value;

/// A Spine skeleton as it is in the middle of a game. It goes by names, so that it outlasts a new export.
struct SkeletonMoment {
    struct Track {
        std::string animation;
        /// In seconds.
        double time = 0;
        bool loops = false;
        double timeScale = 1;

        bool operator==(const Track&) const = default;
    };
    struct Slot {
        /// Empty for none.
        std::optional<std::string> attachment{};
        std::optional<Color> color{};
        std::optional<Color> dark{};
        /// An x and a y for each point of its mesh, as Spine keeps them in a slot. Empty for a mesh at rest.
        std::optional<std::vector<float>> deform{};

        bool operator==(const Slot&) const = default;
    };
    static constexpr auto boneKeys =
        std::to_array<std::string_view>({"x", "y", "rotation", "scaleX", "scaleY", "shearX", "shearY"});
    /// In the order of `boneKeys`.
    using Bone = std::array<std::optional<float>, boneKeys.size()>;

    /// A later one acts on what the earlier ones give.
    std::vector<Track> tracks;
    /// Absent for the node's own.
    std::optional<std::string> skin;
    /// It is in a cache mode, which plays only the first track.
    bool isCached = false;

    // These hold only what differs from the pose that the tracks give.
    std::map<std::string, Slot> slots;
    std::map<std::string, Bone> bones;
    std::vector<std::string> drawOrder;

    bool operator==(const SkeletonMoment&) const = default;
};

SkeletonMoment readSkeletonMoment(const Value& value);
Json toJson(const SkeletonMoment& moment);

}  // namespace quadshot
