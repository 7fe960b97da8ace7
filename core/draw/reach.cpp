#include "core/draw/reach.h"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "core/base/invariant.h"

namespace quadshot {

Mat4 clipMatrix(const Command& command, const View& view, const Stencil& stencil) {
    if (stencil.mode == Stencil::Mode::Reset) return Mat4(1);
    return command.model != nullptr ? view.viewProjection * Mat4(*command.model) : view.viewProjection;
}

PixelBox pixelsReached(const Command& command, const View& view) {
    if (command.vertices.empty()) return {};
    for (const Material* pass = command.material; pass != nullptr; pass = pass->nextPass) {
        if (pass->program->customVertex) return view.viewport;
    }

    const Mat4 matrix = clipMatrix(command, view, {});
    constexpr float farOut = 1e4F;
    Vec2 min(farOut);
    Vec2 max(-farOut);
    for (const Vertex& vertex : command.vertices) {
        const Vec4 clip = matrix * Vec4(vertex.position, 1);
        const Vec2 point = Vec2(clip) / clip.w;
        if (!(clip.w > 0 && std::abs(point.x) < farOut && std::abs(point.y) < farOut)) return view.viewport;
        min = glm::min(min, point);
        max = glm::max(max, point);
    }

    // A pixel is drawn if its centre is covered. The margin allows for the rasteriser's snapping to 1/256 of a pixel,
    // and for rounding, which grows with the coordinates.
    const Vec2 half = Vec2(view.viewport.width(), view.viewport.height()) / 2.F;
    const Vec2 centre = Vec2(view.viewport.x0, view.viewport.y0) + half;
    const Vec2 margin = (command.kind == CommandKind::Lines ? 2.F : 1.F / 64) + glm::max(-min, max) * half * 1e-5F;
    min = glm::ceil(min * half + centre - 0.5F - margin);
    max = glm::floor(max * half + centre - 0.5F + margin) + 1.F;
    const PixelBox box{truncateToInt(min.x), truncateToInt(min.y), truncateToInt(max.x), truncateToInt(max.y)};
    // GL clips a line's axis, not its width, to the viewport.
    const PixelBox& port = view.viewport;
    return box.intersect(
        command.kind == CommandKind::Lines ? PixelBox{port.x0 - 2, port.y0 - 2, port.x1 + 2, port.y1 + 2} : port);
}

bool isFullyTransparent(const Command& command) {
    const Material& material = *command.material;
    const Program& program = *material.program;
    if (program.hasCustomStage() || material.nextPass != nullptr || material.depth == Depth::TestAndWrite) return false;

    const auto addsNoColor = [](Color dark) { return dark.r == 0 && dark.g == 0 && dark.b == 0; };
    bool isBlack = std::ranges::all_of(command.darkColors(), addsNoColor);
    for (const Vertex& vertex : command.vertices) {
        if (vertex.color.a != 0) return false;
        isBlack = isBlack && vertex.color == transparent;
    }
    const auto [source, destination] = material.blend;
    const bool addsNothing = isBlack || source == BlendFactor::SrcAlpha || source == BlendFactor::Zero;
    const bool keepsAll = destination == BlendFactor::One || destination == BlendFactor::OneMinusSrcAlpha ||
                          (isBlack && destination == BlendFactor::OneMinusSrcColor);
    return addsNothing && keepsAll;
}

bool ClipTracker::resetsWholeTarget(const View& view, const RenderState& state) const {
    return !state.scissor &&
           view.viewport.contains(PixelBox::of(view.target != nullptr ? view.target->size : frameSize_));
}

PixelBox ClipTracker::enter(const View& view, const RenderState& state, Commands commands) {
    const PixelBox target = PixelBox::of(view.target != nullptr ? view.target->size : frameSize_);
    PixelBox open = state.scissor ? target.intersect(*state.scissor) : target;
    const Stencil& stencil = state.stencil;
    if (stencil.mode == Stencil::Mode::Off) return open;

    QUADSHOT_ASSERT(stencil.level < Stencil::bits);
    std::array<PixelBox, Stencil::bits>& bits = setBits_[view.target];
    PixelBox& own = bits[stencil.level];
    if (stencil.mode == Stencil::Mode::Test) {
        for (const PixelBox& bit : std::span(bits).first(stencil.level + 1U)) open = open.intersect(bit);
        return open;
    }
    for (const Command* command : commands) {
        if (!view.sees(*command)) continue;
        if (stencil.mode == Stencil::Mode::Write) {
            if (!stencil.inverted) own = own.unite(pixelsReached(*command, view).intersect(open));
        } else if (stencil.inverted) {
            own = own.unite(open);
        } else if (resetsWholeTarget(view, state)) {
            own = {};
        }
    }
    return open;
}

}  // namespace quadshot
