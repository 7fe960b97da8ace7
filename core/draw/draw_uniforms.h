#pragma once

#include "core/draw/draw_list.h"
#include "core/draw/reach.h"
#include "core/shader/engine_uniforms.h"

namespace quadshot {

inline EngineUniforms engineUniformsOf(const DrawList& list, const Draw& draw) {
    const View& view = list.views[draw.state.view];
    return {.viewProjection = view.viewProjection,
            .modelViewProjection = clipMatrix(*list.commands[draw.first], view, draw.state.stencil),
            .worldToCamera = view.worldToCamera,
            .projection = view.projection,
            .targetSize = (view.target != nullptr ? view.target->size : list.size).vector(),
            .time = list.time,
            .alphaThreshold = draw.state.stencil.alphaThreshold};
}

}  // namespace quadshot
