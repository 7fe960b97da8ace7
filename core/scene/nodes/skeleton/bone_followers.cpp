#include "core/scene/nodes/skeleton/bone_followers.h"

#include <map>
#include <string_view>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/build_context.h"
#include "core/scene/nodes/skeleton/skeleton.h"

namespace quadshot {
namespace {

std::map<std::string_view, skeleton::Index> bonesByName(const spine::SkeletonData& data) {
    std::map<std::string_view, skeleton::Index> bones;
    for (skeleton::Index bone = 0; bone < data.bones.size(); ++bone) bones.emplace(data.bones[bone].name, bone);
    return bones;
}

/// The space of a node's children, in that of an ancestor.
skeleton::Affine2 matrixWithin(const NodeTree& tree, NodeId id, NodeId ancestor) {
    Affine matrix(1);
    for (; id != ancestor; id = tree[id].parent) matrix = compose(tree[id].transform.matrix(), matrix);
    return {{skeleton::Point(matrix[0]), skeleton::Point(matrix[1])}, skeleton::Point(matrix[3])};
}

void setFromMatrix(Transform& transform, const skeleton::Affine2& matrix) {
    transform.position = Vec3(matrix.origin, 0);
    transform.setAxes(matrix.axes[0], matrix.axes[1]);
}

}  // namespace

BoneFollowers::BoneFollowers(BuildContext& context, const SkeletonProps& props)
    : skeleton_(context.id), scale_(props.dataScale) {
    const NodeTree& tree = context.stage.tree;
    std::map<std::string_view, skeleton::Index> bones;
    for (NodeId id = skeleton_ + 1; id < tree[skeleton_].subtreeEnd;) {
        const NodeDescription& description = *tree[id].description;
        if (description.extras && !description.extras->bone.empty()) {
            const std::string& name = description.extras->bone;
            if (bones.empty()) bones = bonesByName(*props.data);
            if (const auto found = bones.find(name); found != bones.end()) {
                followers_.push_back({id, found->second});
            } else {
                context.stage.context.warn(Warning::MissingInSkeleton, id,
                                           "its skeleton has no bone " + inQuotes(name) + ", so it stays where it is");
            }
        }
        // What lies below another skeleton follows that one's bones.
        id = description.as<SkeletonProps>() != nullptr ? tree[id].subtreeEnd : id + 1;
    }
}

void BoneFollowers::place(NodeTree& tree, const spine::Pose& pose) const {
    for (const auto& [node, bone] : followers_) {
        const skeleton::Affine2& wanted = pose.bones[bone].world;
        const skeleton::Affine2 parent = matrixWithin(tree, tree[node].parent, skeleton_);
        const skeleton::Affine2 parentAxes{parent.axes};
        const skeleton::Affine2 local{
            {parentAxes.inverseTransform(wanted.axes[0]), parentAxes.inverseTransform(wanted.axes[1])},
            parent.inverseTransform(wanted.origin * scale_)};
        // Below a parent of scale 0, nothing shows whatever its own transform is.
        const double extent =
            skeleton::lengthOf(local.axes[0]) + skeleton::lengthOf(local.axes[1]) + skeleton::lengthOf(local.origin);
        setFromMatrix(NodeRef{&tree, node}.editTransform(),
                      limits::magnitude.allows(extent) ? local : skeleton::Affine2{skeleton::Matrix(0)});
    }
}

}  // namespace quadshot
