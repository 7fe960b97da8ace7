#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "core/scene/nodes/skeleton/figure_renderer.h"
#include "core/skeleton/plane.h"

namespace quadshot {

/// The nodes below a skeleton or an armature can follow these bones.
struct FollowedBones {
    std::vector<std::string_view> names;
    /// The result is in the space of the skeleton's node.
    std::function<skeleton::Affine2(skeleton::Index bone, double time)> matrixAt;
};

/// Has each node below the present one that names a bone take that bone's place, turn and scale. `bones` must last as
/// long as the scene.
void attachBoneFollowers(BuildContext& context, const FigureRenderer& renderer, const FollowedBones& bones);

}  // namespace quadshot
