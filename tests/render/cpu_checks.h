#pragma once

#include <gtest/gtest.h>

#include "core/image/compare.h"
#include "core/render/cpu/rasterizer.h"

namespace quadshot::testing {

/// At most 0.05% of the pixels may differ by more than 3 levels.
inline ::testing::AssertionResult isCloseToGl(Image cpu, Image gl) {
    // Where a pixel is nearly clear, one level in the frame is many in the picture.
    cpu.premultiply();
    gl.premultiply();
    Tolerance tolerance;
    tolerance.levels = 3;
    const ImageDifference difference = compareImages(gl, cpu, tolerance);
    if (cpu.size() == gl.size() && difference.pixels <= gl.size().area() / 2000) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << difference.pixels << " pixels differ, by up to " << difference.largest;
}

/// Paints with every vector width, on one, two and three threads in turn.
inline ::testing::AssertionResult isTheSameAtEveryWidth(const DrawList& list, const Image& expected) {
    unsigned threads = 0;
    for (const cpu::VectorWidth& width : cpu::vectorWidths()) {
        threads = threads % 3 + 1;
        if (cpu::Rasterizer({width, threads}).paint(list) != expected)
            return ::testing::AssertionFailure() << width.lanes << " lanes on " << threads << " threads differ";
    }
    return ::testing::AssertionSuccess();
}

}  // namespace quadshot::testing
