#include <algorithm>

#include "core/import/creator2/arrange.h"

namespace quadshot::creator {
namespace {

class Layout {
public:
    Layout(SavedNode& node, const SavedComponent& saved)
        : node_(node),
          resize_(static_cast<Resize>(saved["resize"].integer())),
          countsScale_(saved["affectedByScale"].boolean()),
          spacing_(saved.number("spacingX"), saved.number("spacingY")),
          backwards_(saved["horizontalDirection"].integer(0) == 1, saved["verticalDirection"].integer(1) == 1) {
        // The single "padding" of the oldest files is one that the 2.4 runtime ignores.
        lowPadding_ = {saved.number("paddingLeft"), saved.number("paddingBottom")};
        highPadding_ = {saved.number("paddingRight"), saved.number("paddingTop")};
        std::ranges::copy_if(node.children, std::back_inserter(children_), &SavedNode::active);
    }

    bool isEmpty() const { return children_.empty(); }

    void line(int axis) {
        const auto count = static_cast<float>(children_.size());
        const float fixed = padding(axis) + (count - 1) * spacing_[axis];
        float taken = fixed;
        for (SavedNode* child : children_) {
            if (resize_ == Resize::Children) setLength(*child, axis, (node_.size[axis] - fixed) / count);
            taken += lengthOf(*child, axis);
        }
        if (resize_ == Resize::Container) node_.size[axis] = taken;
        float offset = 0;
        for (SavedNode* child : children_) {
            if (fitsAlone(*child, axis)) place(*child, axis, offset);
            offset += lengthOf(*child, axis) + spacing_[axis];
        }
    }

    void grid(int along, Vec2 cell) {
        const int across = 1 - along;
        std::vector<Vec2> offsets;
        Vec2 offset(0);
        float rowDepth = 0;
        for (SavedNode* child : children_) {
            if (resize_ == Resize::Children) {
                for (const int axis : {0, 1}) setLength(*child, axis, cell[axis]);
            }
            if (offset[along] + lengthOf(*child, along) + padding(along) > node_.size[along] + roundingSlack) {
                offset[along] = 0;
                offset[across] += (offsets.empty() ? lengthOf(*child, across) : rowDepth) + spacing_[across];
                rowDepth = 0;
            }
            offsets.push_back(offset);
            offset[along] += lengthOf(*child, along) + spacing_[along];
            rowDepth = std::max(rowDepth, lengthOf(*child, across));
        }
        if (resize_ == Resize::Container) node_.size[across] = offset[across] + rowDepth + padding(across);
        for (std::size_t i = 0; i < children_.size(); ++i) {
            if (!fitsAlone(*children_[i], along)) continue;
            for (const int axis : {0, 1}) place(*children_[i], axis, offsets[i][axis]);
        }
    }

    void wrapChildren() {
        if (resize_ != Resize::Container) return;
        Vec2 min(std::numeric_limits<float>::max());
        Vec2 max = -min;
        for (const SavedNode* child : children_) {
            const Affine matrix = child->localMatrix();
            for (const Vec2 share : {Vec2(0), Vec2(1, 0), Vec2(0, 1), Vec2(1)}) {
                const Vec2 point = transformPoint(matrix, Vec3(child->corner() + share * child->size, 0));
                min = glm::min(min, point - lowPadding_);
                max = glm::max(max, point + highPadding_);
            }
        }
        node_.size = max - min;
        for (const int axis : {0, 1}) {
            if (node_.size[axis] != 0) node_.anchor[axis] = -min[axis] / node_.size[axis];
        }
    }

private:
    enum class Resize : std::uint8_t { None, Container, Children };
    /// The engine adds in doubles, so a row that fits exactly there has to fit here.
    static constexpr float roundingSlack = 1e-3F;

    float padding(int axis) const { return lowPadding_[axis] + highPadding_[axis]; }
    float scaleOf(const SavedNode& child, int axis) const { return countsScale_ ? std::abs(child.scale[axis]) : 1; }
    float lengthOf(const SavedNode& child, int axis) const { return child.size[axis] * scaleOf(child, axis); }
    /// The engine leaves a child that does not where it was saved.
    bool fitsAlone(const SavedNode& child, int axis) const {
        return lengthOf(child, axis) + padding(axis) <= node_.size[axis] + roundingSlack;
    }

    void setLength(SavedNode& child, int axis, float length) const {
        if (scaleOf(child, axis) != 0) child.size[axis] = length / scaleOf(child, axis);
    }

    /// Puts the child's leading edge `offset` from the padded edge at which the layout starts.
    void place(SavedNode& child, int axis, float offset) const {
        const float length = lengthOf(child, axis);
        const float low =
            backwards_[axis] ? node_.size[axis] - highPadding_[axis] - offset - length : lowPadding_[axis] + offset;
        child.position[axis] = node_.corner()[axis] + low + child.anchor[axis] * length;
    }

    SavedNode& node_;
    Resize resize_;
    bool countsScale_;
    Vec2 spacing_;
    glm::bvec2 backwards_;
    Vec2 lowPadding_{};
    Vec2 highPadding_{};
    std::vector<SavedNode*> children_;
};

}  // namespace

void runLayout(SavedNode& node, const SavedComponent& layout) {
    Layout arrangement(node, layout);
    if (arrangement.isEmpty()) return;
    switch (layout["layoutType"].integer()) {
        case 1: return arrangement.line(0);
        case 2: return arrangement.line(1);
        case 3:
            return arrangement.grid(layout["startAxis"].integer() == 1 ? 1 : 0, toVec2(layout["cellSize"], Vec2(40)));
        default: return arrangement.wrapChildren();
    }
}

}  // namespace quadshot::creator
