#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "core/render/cpu/simd/piece.h"
#include "core/render/cpu/simd/vector_machine.h"

QUADSHOT_BEGIN_VECTOR_CODE

/// A tie goes to the even level, as in llvmpipe. Shaders' constants, such as 0.3, are often ties.
QUADSHOT_INLINE Pixels evenLevelOf(Floats unit) {
    return as<Pixels>(clamped(unit, 0.F, 1.F) * 255.F + 0x1p23F) & 0xFF;
}

/// Gives the colours that a CustomShader has worked out.
struct StoredShader {
    const Word* colors;

    QUADSHOT_INLINE Pixels shade(int x, int y) const { return load<Pixels>(colors + offsetInTile(x, y)); }
};

/// Runs a user's fragment shader. It lines up the pixels that are wanted, whatever their shape, so no lane is idle.
class CustomShader {
public:
    /// Call it before each tile, as the shaders of an earlier display list are gone.
    void forgetShader() { bound_ = nullptr; }

    /// Shades the piece's pixels, and takes those that are discarded out of its rows.
    StoredShader run(const Piece& piece, const DisplayList& list, const PixelBox& tile) {
        const BoundShader& shader = *piece.state->shader;
        const Varyings& varyings = list.varyings[piece.primitive->varyings];
        const bool needsSquares = shader.code->hasDerivatives;
        const std::size_t count =
            needsSquares ? lineUpSquares(piece, varyings, tile) : lineUpRuns(piece, varyings, tile);
        if (count == 0) return {colors_.data()};
        if (std::exchange(bound_, &shader) != &shader) machine_.bind(shader);
        shadeLine(count, list.gradients.data() + varyings.firstInput);
        if (needsSquares) {
            spreadSquares(piece, count);
        } else {
            spreadRuns(piece, shader.code->discards);
        }
        return {colors_.data()};
    }

private:
    /// Squares can stick out of a tile by a row at each end, and the line is padded.
    static constexpr std::size_t longestLine = std::size_t{tileSide} * (tileSide + 2) + maxLanes;

    struct Run {
        int x;
        int y;
        int length;
    };

    std::size_t lineUpRuns(const Piece& piece, const Varyings& varyings, const PixelBox& tile) {
        runs_.clear();
        std::size_t count = 0;
        for (int y = piece.box.y0; y < piece.box.y1; ++y) {
            const Floats row = allOf(static_cast<float>(varyings.rowOf(tile.y0 + y)));
            for (std::uint64_t left = piece.row(y); left != 0;) {
                const int x = std::countr_zero(left);
                const int length = std::countr_one(left >> x);
                left &= columnsFrom(x + length);
                runs_.push_back({x, y, length});
                for (int i = 0; i < length; i += lanes) {
                    store(&columns_[count] + i, toFloats(tile.x0 + x + i + laneNumbers()));
                    store(&rows_[count] + i, row);
                }
                count += static_cast<std::size_t>(length);
            }
        }
        return count;
    }

    static std::uint64_t rowOrNone(const Piece& piece, int y) {
        return y >= piece.box.y0 && y < piece.box.y1 ? piece.row(y) : 0;
    }

    std::size_t lineUpSquares(const Piece& piece, const Varyings& varyings, const PixelBox& tile) {
        constexpr std::uint64_t evenColumns = 0x5555555555555555;
        runs_.clear();
        std::size_t count = 0;
        // A window's squares start from its top row.
        const int parity = varyings.topRow > 0 ? varyings.topRow + 1 : 0;
        for (int y = piece.box.y0 - ((piece.box.y0 + parity) & 1); y < piece.box.y1; y += 2) {
            const std::uint64_t either = rowOrNone(piece, y) | rowOrNone(piece, y + 1);
            for (std::uint64_t left = (either | either >> 1) & evenColumns; left != 0; left &= left - 1) {
                const int x = std::countr_zero(left);
                runs_.push_back({x, y, 2});
                for (int corner = 0; corner < 4; ++corner, ++count) {
                    columns_[count] = static_cast<float>(tile.x0 + x + (corner & 1));
                    rows_[count] = static_cast<float>(varyings.rowOf(tile.y0 + y + (corner >> 1)));
                }
            }
        }
        return count;
    }

    void shadeLine(std::size_t count, const Gradient* gradients) {
        // The padding repeats a real pixel, so it keeps no loop going.
        for (; count % interpreter::batchStep != 0; ++count) {
            columns_[count] = columns_[count - 1];
            rows_[count] = rows_[count - 1];
        }
        const Operand red = machine_.outputs(0);
        const Operand green = machine_.outputs(1);
        const Operand blue = machine_.outputs(2);
        const Operand alpha = machine_.outputs(3);
        const Operand kept = machine_.outputs(interpreter::keptOutput);
        for (std::size_t first = 0; first < count; first += interpreter::batchSize) {
            const auto size = static_cast<std::uint32_t>(std::min<std::size_t>(count - first, interpreter::batchSize));
            machine_.run({size, &columns_[first], &rows_[first], gradients});
            for (std::size_t i = 0; i < size; i += lanes) {
                store(&lineColors_[first + i], evenLevelOf(red.at<Floats>(i)) | evenLevelOf(green.at<Floats>(i)) << 8 |
                                                   evenLevelOf(blue.at<Floats>(i)) << 16 |
                                                   evenLevelOf(alpha.at<Floats>(i)) << 24);
                store(&lineKept_[first + i], kept.at(i));
            }
        }
    }

    /// A vector may overhang its run, but only where a later run or no pixel of the piece is.
    void spreadRuns(const Piece& piece, bool discards) {
        std::size_t first = 0;
        for (const Run run : runs_) {
            std::uint64_t discarded = 0;
            for (int i = 0; i < run.length; i += lanes) {
                store(&colors_[offsetInTile(run.x + i, run.y)], load<Pixels>(&lineColors_[first] + i));
                if (discards) discarded |= std::uint64_t{lanesWhere(~load<Ints>(&lineKept_[first] + i))} << i;
            }
            piece.row(run.y) &= ~((discarded & ~columnsFrom(run.length)) << run.x);
            first += static_cast<std::size_t>(run.length);
        }
    }

    void spreadSquares(const Piece& piece, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            const int x = runs_[i / 4].x + static_cast<int>(i & 1);
            const int y = runs_[i / 4].y + static_cast<int>(i >> 1 & 1);
            if (rowOrNone(piece, y) == 0) continue;
            colors_[offsetInTile(x, y)] = lineColors_[i];
            if (lineKept_[i] == 0) piece.row(y) &= ~(std::uint64_t{1} << x);
        }
    }

    VectorMachine machine_;
    const BoundShader* bound_ = nullptr;
    /// These are the runs of the line in order, or the lower left corners of its squares.
    std::vector<Run> runs_;
    alignas(64) std::array<float, longestLine> columns_{};
    alignas(64) std::array<float, longestLine> rows_{};
    alignas(64) std::array<Word, longestLine> lineColors_{};
    alignas(64) std::array<Word, longestLine> lineKept_{};
    alignas(64) TileBuffer<Word> colors_{};
};

QUADSHOT_END_VECTOR_CODE
