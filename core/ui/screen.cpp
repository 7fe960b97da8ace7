#include "core/ui/screen.h"

#include "core/base/limits.h"

namespace quadshot::ui {
namespace {

NodeId findCanvas(const Document& document) {
    for (const NodeId id : document.activeNodes()) {
        if (document[id].find<Canvas>() != nullptr) return id;
        // A prefab that brings its own root and camera needs none of ours.
        if (const auto* root = document[id].find<RenderRoot>(); root != nullptr && root->alignedCamera != noNode)
            return noNode;
    }
    return document.isPrefab ? Document::top : noNode;
}

/// Gives the Canvas whose design resolution counts, or null.
const Canvas* designingCanvas(const Document& document, NodeId owner) {
    return document.hasOwnDesign || owner == noNode ? nullptr : document[owner].find<Canvas>();
}

}  // namespace

DesignResolution designOf(const Document& document) {
    const Canvas* canvas = designingCanvas(document, findCanvas(document));
    return canvas != nullptr ? canvas->design : document.design;
}

Screen Screen::fit(Document& document, std::optional<Size> size) {
    Screen screen;
    screen.canvas = findCanvas(document);
    const NodeId owner = screen.canvas != noNode ? screen.canvas : Document::top;
    const Canvas* canvas = designingCanvas(document, screen.canvas);
    const DesignResolution design = designOf(document);
    const SourceLocation location =
        canvas != nullptr ? document.locationOf(owner, canvas->origin.of("design")) : document.locationOf(owner);
    if (design.size.x < 1 || design.size.y < 1)
        throw InputError(location, "the design resolution must be at least 1 x 1");
    screen.frame = size.value_or(Size{truncateToInt(design.size.x), truncateToInt(design.size.y)});
    checkImageSize(screen.frame, location);

    const Vec2 frame = screen.frame.vector();
    const Vec2 ratio = frame / design.size;
    Vec2 area = design.size;
    if (design.stretches) {
        screen.shown = area;
    } else if (design.fitWidth && design.fitHeight && !document.engine->ui.letterboxes) {
        screen.shown = frame / std::min(ratio.x, ratio.y);
    } else if (design.fitWidth && design.fitHeight) {
        const Vec2 share = glm::round(design.size * std::min(ratio.x, ratio.y)) / frame;
        screen.viewport = {(1 - share.x) / 2, (1 - share.y) / 2, share.x, share.y};
        screen.shown = area;
    } else if (design.fitWidth || design.fitHeight) {
        screen.shown = area = frame / (design.fitWidth ? ratio.x : ratio.y);
    } else {
        screen.shown = frame / std::max(ratio.x, ratio.y);
    }

    document.frameScale = frame.x * screen.viewport.width / screen.shown.x;
    Node& top = document[Document::top];
    top.size = area;
    top.anchor = Vec2(screen.canvas == Document::top ? 0.5F : 0);
    top.position = Vec3(-top.corner(), 0);
    return screen;
}

}  // namespace quadshot::ui
