#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/skeleton/spine/atlas.h"
#include "core/skeleton/spine/skeleton_data.h"

namespace quadshot::spine {

/// A rig is a skeleton in one skin, with all that is the same in each of its poses. It borrows the data and the atlas.
class Rig {
public:
    /// Places a bone, or solves a constraint.
    struct Step {
        enum class Kind : std::uint8_t { Bone, Ik, Transform, Path } kind;
        Index index;
    };

    /// A slot may show this attachment, though it is of another skin.
    struct Borrowed {
        Index slot;
        Index attachment;
        Index skin;
    };

    /// `skin` may be `none`.
    Rig(const SkeletonData& skeleton, const Atlas& atlas, Index skin, std::span<const Borrowed> borrowed = {});

    bool isActive(Index bone) const { return isActive_[bone]; }
    /// Gives `none` if the placeholder is `none`, or is empty in this skin.
    Index attachmentIn(Index placeholder) const { return placeholder != none ? attachments_[placeholder] : none; }
    /// Gives null if the atlas lacks the region.
    const AtlasRegion* regionOf(Index attachment, Index picture) const {
        return regions_[firstRegions_[attachment] + picture];
    }
    /// These give the most that a pose can take of vertices, and of work of every kind, if nothing is clipped.
    std::size_t maxVertices() const { return maxVertices_; }
    std::size_t maxWork() const { return maxWork_; }

    const SkeletonData& data;
    std::vector<Step> steps;
    /// The atlas lacks these regions of this skin.
    std::vector<std::string> missingRegions;

private:
    void activateBones(const Skin& skin);
    void fillPlaceholders(const Skin& skin, const Atlas& atlas);
    void findRegions(Index index, const Atlas& atlas);
    void measure(std::span<const Borrowed> borrowed);

    std::vector<bool> isActive_;
    std::vector<Index> attachments_;
    std::vector<std::size_t> firstRegions_;
    std::vector<const AtlasRegion*> regions_;
    std::size_t maxVertices_ = 0;
    std::size_t maxWork_ = 0;
};

}  // namespace quadshot::spine
