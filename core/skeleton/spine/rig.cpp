#include "core/skeleton/spine/rig.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include <fmt/core.h>

#include "core/base/limits.h"

namespace quadshot::spine {
namespace {

/// Puts bones and constraints in the order of Skeleton.updateCache.
class StepPlanner {
public:
    StepPlanner(const Rig& rig, const Skin& skin)
        : rig_(rig), data_(rig.data), skin_(skin), children_(data_.bones.size()), isFinished_(data_.bones.size()) {
        for (Index bone = 0; bone < data_.bones.size(); ++bone) {
            isFinished_[bone] = !rig.isActive(bone);
            if (data_.bones[bone].parent != none && rig.isActive(bone))
                children_[data_.bones[bone].parent].push_back(bone);
        }
    }

    std::vector<Rig::Step> plan() && {
        if (!data_.pathConstraints.empty()) findPathCarriers();
        for (const auto& [order, step] : constraintsInOrder()) {
            if (step.kind == Kind::Ik) planIk(step);
            if (step.kind == Kind::Transform) planTransform(step);
            if (step.kind == Kind::Path) planPath(step);
            limits::poseWork.check(steps_.size(), {});
        }
        for (Index bone = 0; bone < data_.bones.size(); ++bone) need(bone);
        return std::move(steps_);
    }

private:
    using Kind = Rig::Step::Kind;

    /// The engine counts up to the number of constraints and takes the first with each order, so others never run.
    std::map<int, Rig::Step> constraintsInOrder() const {
        const std::size_t count = data_.ikConstraints.size() + data_.transformConstraints.size() +
                                  data_.pathConstraints.size() + data_.physicsConstraints;
        std::map<int, Rig::Step> ordered;
        const auto addAll = [&](const auto& constraints, Kind kind) {
            for (Index index = 0; index < constraints.size(); ++index) {
                const int order = constraints[index].order;
                if (static_cast<std::size_t>(order) < count) ordered.try_emplace(order, Rig::Step{kind, index});
            }
        };
        addAll(data_.ikConstraints, Kind::Ik);
        addAll(data_.transformConstraints, Kind::Transform);
        addAll(data_.pathConstraints, Kind::Path);
        return ordered;
    }

    void findPathCarriers() {
        for (const Skin& skin : data_.skins) {
            for (const auto& [placeholder, index] : skin.attachments) {
                const Attachment& attachment = data_.attachments[index];
                if (attachment.kind != Attachment::Kind::Path) continue;
                const Index slot = data_.placeholders[placeholder];
                for (const Influence& influence : attachment.shape->influences)
                    pathCarriers_[slot].insert(influence.bone != none ? influence.bone : data_.slots[slot].bone);
            }
        }
    }

    bool runs(const Constraint& constraint, Index index, Index targetBone, const std::vector<Index>& inSkin) const {
        return rig_.isActive(targetBone) && !constraint.bones.empty() &&
               (!constraint.needsSkin || std::ranges::count(inSkin, index) > 0);
    }

    void planIk(Rig::Step step) {
        const IkConstraint& ik = data_.ikConstraints[step.index];
        if (!runs(ik, step.index, ik.target, skin_.ikConstraints)) return;
        need(ik.target);
        need(ik.bones.front());
        steps_.push_back(step);
        reopenBelow(ik.bones.front());
        isFinished_[ik.bones.back()] = true;
    }

    void planTransform(Rig::Step step) {
        const TransformConstraint& transform = data_.transformConstraints[step.index];
        if (!runs(transform, step.index, transform.target, skin_.transformConstraints)) return;
        need(transform.target);
        for (const Index bone : transform.bones) need(transform.isLocal ? data_.bones[bone].parent : bone);
        solve(step, transform.bones);
    }

    void planPath(Rig::Step step) {
        const PathConstraint& path = data_.pathConstraints[step.index];
        if (!runs(path, step.index, data_.slots[path.target].bone, skin_.pathConstraints)) return;
        for (const Index bone : pathCarriers_[path.target]) need(bone);
        for (const Index bone : path.bones) need(bone);
        solve(step, path.bones);
    }

    void solve(Rig::Step step, std::span<const Index> bones) {
        steps_.push_back(step);
        for (const Index bone : std::set(bones.begin(), bones.end())) reopenBelow(bone);
        for (const Index bone : bones) isFinished_[bone] = true;
    }

    void need(Index bone) {
        const auto first = std::ssize(steps_);
        for (; bone != none && !isFinished_[bone]; bone = data_.bones[bone].parent) {
            isFinished_[bone] = true;
            steps_.push_back({Kind::Bone, bone});
        }
        std::reverse(steps_.begin() + first, steps_.end());
    }

    void reopenBelow(Index top) {
        for (std::vector<Index> waiting = children_[top]; !waiting.empty();) {
            const Index bone = waiting.back();
            waiting.pop_back();
            if (isFinished_[bone]) waiting.insert(waiting.end(), children_[bone].begin(), children_[bone].end());
            isFinished_[bone] = false;
        }
    }

    const Rig& rig_;
    const SkeletonData& data_;
    const Skin& skin_;
    /// Only active bones are listed.
    std::vector<std::vector<Index>> children_;
    std::vector<bool> isFinished_;
    /// For each slot, this has the bones that its paths in any skin depend on.
    std::map<Index, std::set<Index>> pathCarriers_;
    std::vector<Rig::Step> steps_;
};

}  // namespace

Rig::Rig(const SkeletonData& skeleton, const Atlas& atlas, Index skin, std::span<const Borrowed> borrowed)
    : data(skeleton),
      isActive_(data.bones.size()),
      attachments_(data.placeholders.size(), none),
      firstRegions_(data.attachments.size()) {
    const Skin noSkin;
    const Skin& chosen = skin != none ? data.skins[skin] : noSkin;
    std::set<Index> lenders;
    for (const Borrowed& extra : borrowed) {
        if (lenders.insert(extra.skin).second) activateBones(data.skins[extra.skin]);
        findRegions(extra.attachment, atlas);
    }
    activateBones(chosen);
    fillPlaceholders(chosen, atlas);
    if (const Index usual = indexOf(data.skins, defaultSkinName); usual != none && usual != skin)
        fillPlaceholders(data.skins[usual], atlas);
    std::ranges::sort(missingRegions);
    missingRegions.erase(std::unique(missingRegions.begin(), missingRegions.end()), missingRegions.end());
    steps = StepPlanner(*this, chosen).plan();
    measure(borrowed);
}

void Rig::activateBones(const Skin& skin) {
    std::vector<bool> isListed(data.bones.size());
    for (Index bone : skin.bones) {
        for (; bone != none && !isListed[bone]; bone = data.bones[bone].parent) isListed[bone] = true;
    }
    for (Index bone = 0; bone < data.bones.size(); ++bone)
        isActive_[bone] = isActive_[bone] || isListed[bone] || !data.bones[bone].needsSkin;
}

void Rig::fillPlaceholders(const Skin& skin, const Atlas& atlas) {
    for (const auto& [placeholder, index] : skin.attachments) {
        if (attachments_[placeholder] != none) continue;
        attachments_[placeholder] = index;
        findRegions(index, atlas);
    }
}

void Rig::findRegions(Index index, const Atlas& atlas) {
    const Attachment& attachment = data.attachments[index];
    if (attachment.kind != Attachment::Kind::Region && attachment.kind != Attachment::Kind::Mesh) return;

    firstRegions_[index] = regions_.size();
    const Sequence& sequence = attachment.sequence;
    for (Index picture = 0; picture < std::max<Index>(sequence.count, 1); ++picture) {
        std::string name = attachment.regionName;
        if (sequence.count > 0)
            name += fmt::format("{:0{}}", std::int64_t{sequence.firstNumber} + picture, std::max(sequence.digits, 1));
        const auto found = atlas.regions.find(name);
        regions_.push_back(found != atlas.regions.end() ? &found->second : nullptr);
        if (regions_.back() == nullptr) missingRegions.push_back(std::move(name));
    }
}

void Rig::measure(std::span<const Borrowed> borrowed) {
    constexpr std::size_t regionCorners = 4;
    std::vector<std::size_t> vertices(data.slots.size());
    std::vector<std::size_t> work(data.slots.size(), regionCorners);
    const auto allowFor = [&](Index slot, Index attachment) {
        const Shape* shape = data.attachments[attachment].shape.get();
        vertices[slot] = std::max(vertices[slot], shape != nullptr ? shape->ends.size() : regionCorners);
        if (shape != nullptr)
            work[slot] = std::max(work[slot], shape->influences.size() + shape->ends.size() + shape->triangles.size());
    };
    for (Index placeholder = 0; placeholder < attachments_.size(); ++placeholder) {
        if (attachments_[placeholder] != none) allowFor(data.placeholders[placeholder], attachments_[placeholder]);
    }
    for (const Borrowed& extra : borrowed) allowFor(extra.slot, extra.attachment);
    maxWork_ = steps.size() + data.bones.size() + attachments_.size() + data.attachments.size() + regions_.size();
    for (Index slot = 0; slot < data.slots.size(); ++slot) {
        maxVertices_ += vertices[slot];
        maxWork_ += work[slot];
    }
    for (const TransformConstraint& transform : data.transformConstraints) maxWork_ += transform.bones.size();
    for (const PathConstraint& path : data.pathConstraints) maxWork_ += path.bones.size() + work[path.target];
}

}  // namespace quadshot::spine
