#pragma once

#include <vector>

#include "core/draw/command.h"

namespace quadshot {

/// The counters in the frame's bottom left corner, in a pixel font that needs no texture.
class StatsOverlay {
public:
    const Command& show(std::size_t drawCalls, std::size_t vertices, Size frame, MaterialTable& materials);

private:
    std::vector<Vertex> vertices_;
    Command command_;
};

}  // namespace quadshot
