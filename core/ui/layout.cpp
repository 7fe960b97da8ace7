#include <limits>

#include <glm/ext/matrix_float3x3.hpp>
#include <glm/matrix.hpp>

#include "core/ui/arrange.h"

namespace quadshot::ui {
namespace {

struct Bounds {
    Vec2 min{std::numeric_limits<float>::max()};
    Vec2 max = -min;

    void addSubtree(const Document& document, const Node& node, const Affine& parentWorld) {
        const Affine world = compose(parentWorld, node.localMatrix());
        for (const Vec2 share : {Vec2(0), Vec2(1, 0), Vec2(0, 1), Vec2(1)}) {
            const Vec2 point = transformPoint(world, Vec3(node.corner() + share * node.size, 0));
            min = glm::min(min, point);
            max = glm::max(max, point);
        }
        for (const NodeId child : node.children) {
            if (document[child].active) addSubtree(document, document[child], world);
        }
    }
};

class LayoutSolver {
public:
    LayoutSolver(Document& document, NodeId id, const Layout& layout)
        : document_(document), id_(id), node_(document[id]), layout_(layout), rules_(document.engine->ui) {
        for (const NodeId child : node_.children) {
            if (document[child].active && document[child].hasBox) children_.push_back(&document[child]);
        }
    }

    bool isEmpty() const { return children_.empty(); }

    void line(int axis) {
        const auto count = static_cast<float>(children_.size());
        const float fixed = padding(axis) + (count - 1) * layout_.spacing[axis];
        float taken = fixed;
        for (Node* child : children_) {
            if (layout_.resize == Resize::Children) setLength(*child, axis, (node_.size[axis] - fixed) / count);
            taken += lengthOf(*child, axis);
        }
        if (layout_.resize == Resize::Container) node_.size[axis] = taken;
        float offset = 0;
        for (Node* child : children_) {
            if (fitsAlone(*child, axis)) place(*child, axis, offset);
            if (layout_.alignsAcross) child->position[1 - axis] = 0;
            offset += lengthOf(*child, axis) + layout_.spacing[axis];
        }
    }

    void grid(int along, Vec2 cell) {
        const int across = 1 - along;
        std::vector<Vec2> offsets;
        Vec2 offset(0);
        float rowDepth = 0;
        float depth = 0;
        // This is the line's depth before its deepest child came.
        float earlierDepth = 0;
        for (Node* child : children_) {
            if (layout_.resize == Resize::Children) {
                for (const int axis : {0, 1}) setLength(*child, axis, cell[axis]);
            }
            if (startsLine(offsets.size(), along, offset[along])) {
                offset[along] = 0;
                offset[across] +=
                    (offsets.empty() ? lengthOf(*child, across) : depthOfLine(rowDepth, earlierDepth, *child, along)) +
                    layout_.spacing[across];
                rowDepth = 0;
            }
            if (lengthOf(*child, across) > rowDepth) earlierDepth = rowDepth > 0 ? rowDepth : lengthOf(*child, across);
            offsets.push_back(offset);
            offset[along] += lengthOf(*child, along) + layout_.spacing[along];
            rowDepth = std::max(rowDepth, lengthOf(*child, across));
            const float reach =
                rules_.gridMeasuresAnchor ? child->anchor[across] * (lengthOf(*child, across) + rowDepth) : rowDepth;
            depth = std::max(rules_.gridMisjudgesDepth ? 0 : depth, offset[across] + reach);
        }
        if (layout_.resize == Resize::Container) node_.size[across] = depth + padding(across);
        for (std::size_t i = 0; i < children_.size(); ++i) {
            if (!fitsAlone(*children_[i], along)) continue;
            Node& child = *children_[i];
            place(child, along, offsets[i][along]);
            // Layout._doLayoutGridAxisHorizontal measures from a line's near edge alike, whichever way the lines run.
            const float anchor = child.anchor[across];
            const float share =
                (rules_.gridMeasuresAnchor ? anchor : 1 - anchor) - (layout_.backwards[across] ? 1 - anchor : anchor);
            const float anchorShift = share * lengthOf(child, across);
            place(child, across, offsets[i][across] + anchorShift);
        }
    }

    /// Fits the node around the upright world boxes of all descendants, as Layout._doLayoutBasic does, and rounds to
    /// two decimals.
    void wrapDescendants() {
        if (layout_.resize != Resize::Container || !rules_.layoutWrapsDescendants) return;
        Affine world = document_.worldMatrix(id_);
        if (glm::determinant(glm::mat3(world)) == 0) world = Affine(1);
        Bounds bounds;
        for (const Node* child : children_) bounds.addSubtree(document_, *child, world);

        const Mat4 toLocal = glm::inverse(Mat4(world));
        const Vec2 low = Vec2(toLocal * Vec4(bounds.min, 0, 1)) - layout_.lowPadding;
        const Vec2 high = Vec2(toLocal * Vec4(bounds.max, 0, 1)) + layout_.highPadding;
        const auto toHundredths = [](float value) { return static_cast<float>(std::round(value * 100.0) / 100); };
        for (const int axis : {0, 1}) {
            node_.size[axis] = toHundredths(high[axis] - low[axis]);
            if (node_.size[axis] != 0) node_.anchor[axis] = toHundredths(-low[axis] / node_.size[axis]);
        }
    }

private:
    using Resize = Layout::Resize;
    /// The engine adds in doubles, so a row that fits exactly there has to fit here.
    static constexpr float roundingSlack = 1e-3F;

    float padding(int axis) const { return layout_.lowPadding[axis] + layout_.highPadding[axis]; }
    float scaleOf(const Node& child, int axis) const {
        return layout_.affectedByScale ? std::abs(child.scale[axis]) : 1;
    }
    float lengthOf(const Node& child, int axis) const { return child.size[axis] * scaleOf(child, axis); }
    /// The engine leaves a child that is too long for the node where it was saved.
    bool fitsAlone(const Node& child, int axis) const {
        return !rules_.layoutLeavesOversized || fits(lengthOf(child, axis), axis);
    }

    bool fits(float length, int axis) const { return length + padding(axis) <= node_.size[axis] + roundingSlack; }

    /// Tells whether the grid's child number `index` goes to a new line, with `used` taken of the present one.
    bool startsLine(std::size_t index, int along, float used) const {
        const auto perLine = static_cast<std::size_t>(layout_.fixedCount[along]);
        const auto lines = static_cast<std::size_t>(layout_.fixedCount[1 - along]);
        if (perLine > 0 || lines > 0)
            return index > 0 && index % (perLine > 0 ? perLine : (children_.size() + lines - 1) / lines) == 0;
        const float length = lengthOf(*children_[index], along);
        if (!rules_.gridWrapsByDistance) return !fits(used + length, along);
        if (!fits(length, along)) return index > 0;
        const float anchor = layout_.backwards[along] ? 1 - node_.anchor[along] : node_.anchor[along];
        const float farEdge = used + length + padding(along) - anchor * node_.size[along];
        return std::abs(farEdge) > std::abs((1 - anchor) * node_.size[along]) + roundingSlack;
    }

    /// Says how deep the engine takes a grid's line to be, when `next` starts the one after it.
    float depthOfLine(float deepest, float earlier, const Node& next, int along) const {
        if (!rules_.gridMisjudgesDepth) return deepest;
        const float own = lengthOf(next, 1 - along);
        // With a fixed count, Layout._doLayoutVertically compares a width with the next child's height.
        const bool takesWidest = along == 1 && layout_.fixedCount != glm::ivec2(0);
        if (takesWidest && std::max(deepest, own) > lengthOf(next, along)) return std::max(deepest, own);
        return own == deepest ? earlier : deepest;
    }

    void setLength(Node& child, int axis, float length) const {
        if (scaleOf(child, axis) != 0) child.size[axis] = length / scaleOf(child, axis);
    }

    /// Puts the child's leading edge `offset` from the padded edge at which the layout starts.
    void place(Node& child, int axis, float offset) const {
        const float length = lengthOf(child, axis);
        const float low = layout_.backwards[axis] ? node_.size[axis] - layout_.highPadding[axis] - offset - length
                                                  : layout_.lowPadding[axis] + offset;
        child.position[axis] = node_.corner()[axis] + low + child.anchor[axis] * length;
    }

    const Document& document_;
    NodeId id_;
    Node& node_;
    const Layout& layout_;
    const EngineProfile::Ui& rules_;
    std::vector<Node*> children_;
};

std::vector<std::pair<NodeId, Vec4>> boxesUnderLayout(const Document& document, NodeId id) {
    std::vector<std::pair<NodeId, Vec4>> boxes{{id, Vec4(document[id].size, document[id].anchor)}};
    for (const NodeId child : document[id].children) {
        if (document[child].active) boxes.emplace_back(child, Vec4(document[child].size, document[child].anchor));
    }
    return boxes;
}

}  // namespace

void apply(Document& document, NodeId id, const Layout& layout) {
    if (layout.restsWith) {
        auto boxes = boxesUnderLayout(document, id);
        if (boxes == *layout.restsWith) return;
        document[id].find<Layout>()->restsWith = std::move(boxes);
    }
    LayoutSolver solver(document, id, layout);
    if (solver.isEmpty() && document.engine->ui.emptyLayoutKeepsSize) return;
    switch (layout.type) {
        case Layout::Type::Horizontal: return solver.line(0);
        case Layout::Type::Vertical: return solver.line(1);
        case Layout::Type::Grid: return solver.grid(layout.startAxis, layout.cellSize);
        case Layout::Type::None: return solver.wrapDescendants();
    }
}

}  // namespace quadshot::ui
