#pragma once

#include <map>
#include <span>

#include "core/ui/screen.h"
#include "core/ui/text_checks.h"

namespace quadshot::ui {

/// This says where a control or a text lies on the screen. Lengths are in pixels of the frame.
struct ScreenItem {
    bool isControl = false;
    /// This says how far it reaches past each edge of the screen, and of the safe area. Rounding counts as 0.
    Insets pastFrame{};
    Insets pastSafeArea{};
    /// Along these axes it is meant to reach past the edges, as a row of a list or a backdrop is.
    glm::bvec2 isFree{false};
};

using ScreenItems = std::map<NodeId, ScreenItem>;

/// Places the controls and the texts that show in a document that is laid out.
ScreenItems placeOnScreen(const Document& document, const Screen& screen, std::span<const PlacedText> texts);

bool hasItemOffScreen(const ScreenItems& items);

/// Warns of each item that is whole as it was designed, and is cut off or under an inset as it is shown.
void warnOfItemsOffScreen(const Document& document, const ScreenItems& designed, const ScreenItems& shown,
                          Diagnostics& diagnostics);

}  // namespace quadshot::ui
