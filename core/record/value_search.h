#pragma once

#include "core/record/plan.h"

namespace quadshot::record {

/// Calls `visit` with each planned node, parents first, and the node that it has become in a document that was made
/// from the plan's steps.
void forEachResult(PlannedNode& top, const ui::Document& result,
                   const std::function<void(PlannedNode&, NodeId)>& visit);

/// Compares a laid-out document with the running game, and gives the plan settings for what differs. It sets only the
/// values that others may follow from, so call it again with a new document for as long as it returns true. What is
/// never set is then what Widgets, Layouts, controls and clips give by themselves. With `setsAll`, it
/// waits for nothing.
bool setWhatDiffers(PlannedNode& top, const ui::Document& result, bool setsAll);

}  // namespace quadshot::record
