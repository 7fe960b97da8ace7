#include "core/scene/nodes/skeleton/figure_keys.h"

#include "core/scene/material_keys.h"

namespace quadshot {

void readFigureStyle(const NodeReadContext& in, FigureStyle& style) {
    style.premultipliedAlpha = in.fields.flag("premultipliedAlpha", style.premultipliedAlpha);
    style.batches = in.fields.flag("enableBatch");
    style.shader = readShader(in);
}

void writeFigureStyle(NodeWriteContext& out, const FigureStyle& style) {
    out.set("premultipliedAlpha", style.premultipliedAlpha).setUnless("enableBatch", style.batches, false);
    writeShader(out, style.shader);
}

double readTimeScale(Fields& fields) {
    const std::optional<Value> scale = fields.find("timeScale");
    if (!scale) return 1;
    scale->number();  // which checks it, but rounds it to a float
    return scale->json().number();
}

}  // namespace quadshot
