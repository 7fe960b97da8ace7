#pragma once

#include "core/base/text.h"
#include "core/ui/document.h"

namespace quadshot::creator {

/// Throws if `child`, which `parent` lists, is that node itself or one of its ancestors.
inline void refuseCycle(const ui::Document& document, NodeId parent, NodeId child) {
    for (NodeId above = parent; above != noNode; above = document[above].parent) {
        if (above == child)
            throw InputError(document.locationOf(parent),
                             "the nodes form a cycle: one of its children is " + shortened(document.pathOf(child)));
    }
}

}  // namespace quadshot::creator
