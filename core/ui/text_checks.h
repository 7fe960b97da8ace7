#pragma once

#include "core/ui/document.h"

namespace quadshot::ui {

/// Where the text of a label lies once the document is laid out.
struct PlacedText {
    NodeId node = noNode;
    /// The node itself, or the RichText that it is a piece of.
    NodeId owner = noNode;
    TextFit fit;
    /// Upright, in the world.
    Rect box;
    /// How far it reaches past the left or the right of the screen or of a Mask above it. 0 if it is wholly outside.
    float overhang = 0;
};

/// How the text of a node's label comes out, if it has one.
using FitOf = std::function<std::optional<TextFit>(NodeId)>;

/// Of each label that shows, in a document that is laid out.
std::vector<PlacedText> placeTexts(const Document& document, const FitOf& fitOf);

/// Warns of each of the `translated` nodes whose text no longer fits. `before` is from the same document, untranslated.
void checkTranslatedTexts(const Document& document, std::span<const NodeId> translated,
                          std::span<const PlacedText> before, std::span<const PlacedText> after,
                          Diagnostics& diagnostics);

}  // namespace quadshot::ui
