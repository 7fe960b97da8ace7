#include "core/scene/nodes/skeleton/bone_followers.h"

#include <map>
#include <optional>
#include <string>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/build_context.h"
#include "core/scene/nodes/skeleton/armature.h"
#include "core/scene/nodes/skeleton/skeleton.h"

namespace quadshot {
namespace {

struct Follower {
    NodeId node;
    skeleton::Index bone;
};

std::map<std::string_view, skeleton::Index> bonesByName(const std::vector<std::string_view>& names) {
    std::map<std::string_view, skeleton::Index> bones;
    for (skeleton::Index bone = 0; bone < names.size(); ++bone) bones.emplace(names[bone], bone);
    return bones;
}

/// Gives the space of a node's children, in that of an ancestor.
skeleton::Affine2 matrixWithin(const NodeTree& tree, NodeId id, NodeId ancestor) {
    Affine matrix(1);
    for (; id != ancestor; id = tree[id].parent) matrix = compose(tree[id].transform.matrix(), matrix);
    return {{skeleton::Point(matrix[0]), skeleton::Point(matrix[1])}, skeleton::Point(matrix[3])};
}

void setFromMatrix(Transform& transform, const skeleton::Affine2& matrix) {
    transform.position = Vec3(matrix.origin, 0);
    transform.setAxes(matrix.axes[0], matrix.axes[1]);
}

/// Ancestors come first.
std::vector<Follower> findFollowers(BuildContext& context, const std::vector<std::string_view>& names) {
    std::vector<Follower> followers;
    const NodeTree& tree = context.stage.tree;
    std::map<std::string_view, skeleton::Index> bones;
    for (NodeId id = context.id + 1; id < tree[context.id].subtreeEnd;) {
        const NodeDescription& description = *tree[id].description;
        if (description.extras && !description.extras->bone.empty()) {
            const std::string& name = description.extras->bone;
            if (bones.empty()) bones = bonesByName(names);
            if (const auto found = bones.find(name); found != bones.end()) {
                followers.push_back({id, found->second});
            } else {
                context.stage.context.warn(Warning::MissingInSkeleton, id,
                                           "its skeleton has no bone " + inQuotes(name) + ", so it stays where it is");
            }
        }
        // What lies below another skeleton follows that one's bones.
        const bool hasBones = description.as<SkeletonProps>() != nullptr || description.as<ArmatureProps>() != nullptr;
        id = hasBones ? tree[id].subtreeEnd : id + 1;
    }
    return followers;
}

void placeWithin(NodeTree& tree, NodeId node, NodeId ancestor, const skeleton::Affine2& wanted) {
    const skeleton::Affine2 parent = matrixWithin(tree, tree[node].parent, ancestor);
    const skeleton::Affine2 parentAxes{parent.axes};
    const skeleton::Affine2 local{
        {parentAxes.inverseTransform(wanted.axes[0]), parentAxes.inverseTransform(wanted.axes[1])},
        parent.inverseTransform(wanted.origin)};
    // Below a parent of scale 0, nothing shows whatever its own transform is.
    const double extent =
        skeleton::lengthOf(local.axes[0]) + skeleton::lengthOf(local.axes[1]) + skeleton::lengthOf(local.origin);
    setFromMatrix(NodeRef{&tree, node}.editTransform(),
                  limits::magnitude.allows(extent) ? local : skeleton::Affine2{skeleton::Matrix(0)});
}

}  // namespace

void attachBoneFollowers(BuildContext& context, const FigureRenderer& renderer, const FollowedBones& bones) {
    const std::vector<Follower> followers = findFollowers(context, bones.names);
    if (followers.empty()) return;
    const auto follow = [followers, &bones, &renderer, placedAt = std::optional<double>()](NodeRef target,
                                                                                           float /*dt*/) mutable {
        if (placedAt == renderer.time()) return;
        placedAt = renderer.time();
        for (const auto& [node, bone] : followers)
            placeWithin(*target.tree, node, target.id, bones.matrixAt(bone, renderer.time()));
    };
    context.beforeVisit.emplace_back(context.id, Component{.update = follow});
}

}  // namespace quadshot
