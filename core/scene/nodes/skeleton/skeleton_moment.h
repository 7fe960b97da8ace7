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

/// This is a Spine skeleton as it is in the middle of a game. It goes by names, so that it outlasts a new export.
struct SkeletonMoment {
    struct Track {
        std::string animation;
        /// The time is in seconds.
        double time = 0;
        bool loops = false;
        double timeScale = 1;

        bool operator==(const Track&) const = default;
    };
    struct Slot {
        /// An empty name means that the slot shows nothing.
        std::optional<std::string> attachment{};
        std::optional<Color> color{};
        std::optional<Color> dark{};
        /// This has an x and a y for each point of the mesh, as Spine keeps them in a slot. It is empty for a mesh at
        /// rest.
        std::optional<std::vector<float>> deform{};

        bool operator==(const Slot&) const = default;
    };
    static constexpr auto boneKeys =
        std::to_array<std::string_view>({"x", "y", "rotation", "scaleX", "scaleY", "shearX", "shearY"});
    /// The values are in the order of `boneKeys`.
    using Bone = std::array<std::optional<float>, boneKeys.size()>;

    /// A later one acts on what the earlier ones give.
    std::vector<Track> tracks;
    /// If this is absent, the node's own skin is used.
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
