#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/skeleton/spine/shared_names.h"

namespace quadshot::spine {

/// Cuts triangles to a polygon, which may be concave.
class Clipper {
public:
    /// This is what all the clips of one figure have cost so far, which has a limit.
    struct Work {
        const SourceLocation& file;
        std::size_t amount = 0;
    };

    Clipper(std::span<const Point> polygon, Work& work);

    /// Adds what is left of the triangle.
    void add(const std::array<FigureVertex, 3>& triangle, Figure& figure);

private:
    /// The corners run anticlockwise.
    using Convex = std::vector<Point>;

    void splitIntoTriangles(std::vector<Point> corners);
    /// Keeps the part of `kept_` that lies to the left of the line.
    void cut(Point from, Point to);
    void charge(std::size_t amount);

    std::vector<Convex> parts_;
    std::vector<FigureVertex> kept_;
    std::vector<FigureVertex> beforeCut_;
    Work& work_;
};

}  // namespace quadshot::spine
