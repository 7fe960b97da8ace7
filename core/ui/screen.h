#pragma once

#include "core/ui/document.h"
#include "core/ui/insets.h"

namespace quadshot::ui {

/// Gives the design resolution of the document's Canvas, or else of its project.
DesignResolution designOf(const Document& document);

/// This says how a document's design resolution is fitted to a frame.
struct Screen {
    /// Also gives the document's top node the size of the area. With no `size`, the frame is the design resolution.
    static Screen fit(Document& document, std::optional<Size> size);

    Size frame;
    /// This is the first Canvas, the top node of a prefab that has none, or noNode.
    NodeId canvas = noNode;
    /// This is what a camera shows, in the scene's units, and the fraction of the frame that this takes.
    Vec2 shown{};
    Rect viewport{0, 0, 1, 1};
    /// These are in pixels of the frame.
    Insets insets{};
    /// This colour shows where no camera of the document clears.
    Color background = black;
};

}  // namespace quadshot::ui
