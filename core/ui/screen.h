#pragma once

#include "core/ui/document.h"
#include "core/ui/insets.h"

namespace quadshot::ui {

/// That of its Canvas, or else of its project.
DesignResolution designOf(const Document& document);

/// How a document's design resolution is fitted to a frame.
struct Screen {
    /// Also gives the document's top node the size of the area. With no `size`, the frame is the design resolution.
    static Screen fit(Document& document, std::optional<Size> size);

    Size frame;
    /// The first Canvas, the top node of a prefab that has none, or noNode.
    NodeId canvas = noNode;
    /// What a camera shows, in the scene's units, and the fraction of the frame that this takes.
    Vec2 shown{};
    Rect viewport{0, 0, 1, 1};
    /// These are in pixels of the frame.
    Insets insets{};
    /// What shows where no camera of the document clears.
    Color background = black;
};

}  // namespace quadshot::ui
