#include "core/image/change_clusters.h"

#include <algorithm>
#include <utility>

#include "core/image/compare.h"

namespace quadshot {
namespace {

/// For each square cell of a picture, the box around its changed pixels.
class ChangeGrid {
public:
    ChangeGrid(Size picture, int cellSide)
        : cellSide_(cellSide),
          size_{picture.width / cellSide + 1, picture.height / cellSide + 1},
          cells_(size_.area()) {}

    /// The box lies in one cell.
    void add(const PixelBox& box) {
        PixelBox& cell = at(box.x0 / cellSide_, box.y0 / cellSide_);
        cell = cell.unite(box);
    }

    ChangeGrid coarser() const {
        ChangeGrid grid({size_.width * cellSide_, size_.height * cellSide_}, 2 * cellSide_);
        for (const PixelBox& cell : cells_) grid.add(cell);
        return grid;
    }

    /// Cells that touch, even at a corner, are one cluster.
    std::vector<PixelBox> clusters() const {
        ChangeGrid left = *this;
        std::vector<PixelBox> found;
        for (int row = 0; row < size_.height; ++row) {
            for (int column = 0; column < size_.width; ++column) {
                if (!left.at(column, row).empty()) found.push_back(left.takeCluster(column, row));
            }
        }
        return found;
    }

private:
    PixelBox& at(int column, int row) {
        return cells_[Size{size_.width, row}.area() + static_cast<std::size_t>(column)];
    }

    PixelBox takeCluster(int firstColumn, int firstRow) {
        PixelBox cluster;
        std::vector<std::pair<int, int>> waiting{{firstColumn, firstRow}};
        while (!waiting.empty()) {
            const auto [column, row] = waiting.back();
            waiting.pop_back();
            if (at(column, row).empty()) continue;
            cluster = cluster.unite(std::exchange(at(column, row), {}));
            const PixelBox around = PixelBox{column - 1, row - 1, column + 2, row + 2}.intersect(PixelBox::of(size_));
            for (int y = around.y0; y < around.y1; ++y) {
                for (int x = around.x0; x < around.x1; ++x) waiting.emplace_back(x, y);
            }
        }
        return cluster;
    }

    int cellSide_;
    Size size_;
    std::vector<PixelBox> cells_;
};

}  // namespace

std::vector<PixelBox> findChangeClusters(const Image& difference, std::size_t max) {
    constexpr int cellsAcross = 80;
    constexpr int smallestCell = 4;
    const Size size = difference.size();
    ChangeGrid grid(size, std::max(smallestCell, std::max(size.width, size.height) / cellsAcross));
    const Color* pixel = difference.pixels().data();
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x, ++pixel) {
            if (*pixel == beyondToleranceColor) grid.add({x, y, x + 1, y + 1});
        }
    }
    for (;; grid = grid.coarser()) {
        if (std::vector<PixelBox> clusters = grid.clusters(); clusters.size() <= max) return clusters;
    }
}

}  // namespace quadshot
