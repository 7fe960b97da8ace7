#pragma once

#include "core/draw/draw_list.h"

namespace quadshot {

/// A short cut: a large draw of plain white sprites is filled faster by a shader that ignores the vertex colour.
class UntintedDraws {
public:
    /// A smaller draw would not earn back the compiling of another shader.
    static constexpr std::uint32_t fewestVertices = 6000;

    /// The list's new materials live as long as this does.
    void simplify(DrawList& list);

private:
    MaterialTable materials_;
    const Program* untinted_ = materials_.intern(Program::untinted());
};

}  // namespace quadshot
