#pragma once

#include <functional>
#include <span>

#include "core/ui/document.h"
#include "core/ui/screen.h"
#include "core/ui/setters.h"

namespace quadshot::ui {

// These functions do what components do to nodes as a scene loads. Each function takes the node that holds the
// component. The order in which they run is the engine's, so it is the importer's to say.

void apply(Document& document, NodeId id, const Widget& widget);
/// Has the Widget of each of these nodes that has a SafeArea keep clear of the insets.
void applySafeAreas(Document& document, std::span<const NodeId> nodes, const Screen& screen);
void apply(Document& document, NodeId id, const Layout& layout);
void apply(Document& document, NodeId id, const Button& button);
void apply(Document& document, NodeId id, const Slider& slider);
void apply(Document& document, NodeId id, const ScrollView& scrollView);
/// Does the part of that which keeps the content in view, and leaves the scrollbars alone.
void settleContent(Document& document, const ScrollView& scrollView);
/// Pads the content for free pages, and gives the indicator a dot for each page.
void apply(Document& document, NodeId id, const PageView& pageView);
void apply(Document& document, NodeId id, const ProgressBar& progressBar);
/// These may change which nodes are active.
void apply(Document& document, NodeId id, const Toggle& toggle);
void apply(Document& document, NodeId id, const ToggleContainer& container);
/// Checks or unchecks this one toggle, whatever its container would say.
void turnToggle(Document& document, Toggle& toggle, bool checked);
/// Shows its text or its placeholder.
void apply(Document& document, NodeId id, const EditBox& editBox);
/// Fits its background and its labels to its box.
void arrangeEditBox(Document& document, NodeId id, const EditBox& editBox);
/// Gives the node the size that the Sprite's size mode asks for.
void apply(Document& document, NodeId id, const Sprite& sprite);

/// Gives those of the nodes whose Widget aligns again in this frame.
std::vector<NodeId> withWidgetsThatFollow(const Document& document, std::span<const NodeId> nodes);

/// Runs frames, counted from 0, until one moves and resizes none of the nodes. Some layouts never rest, so it gives up
/// after a few.
void repeatUntilAtRest(Document& document, std::span<const NodeId> nodes,
                       const std::function<void(int frame)>& runFrame);

/// Applies the component of this type for each of the nodes that has one.
template <typename T, typename Nodes>
void applyAll(Document& document, const Nodes& nodes) {
    for (const NodeId id : nodes) {
        const T* component = document[id].find<T>();
        if (component == nullptr) continue;
        apply(document, id, *component);
        // The nodes below are laid out next, by what this one holds.
        restoreHeld(document, id);
    }
}

}  // namespace quadshot::ui
