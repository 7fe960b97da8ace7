#pragma once

#include "core/import/creator2/saved_tree.h"

/// What Creator's components do to nodes as a scene loads. Each function takes the node that holds the component.
namespace quadshot::creator {

void alignWidget(SavedNode& node, const SavedComponent& widget);
void runLayout(SavedNode& node, const SavedComponent& layout);

void applyButton(SavedNode& node, const SavedComponent& button);
void applySlider(SavedNode& node, const SavedComponent& slider);
void settleScrollView(SavedNode& node, const SavedComponent& scrollView);

}  // namespace quadshot::creator
