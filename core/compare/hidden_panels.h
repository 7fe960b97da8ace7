#pragma once

#include <string>
#include <vector>

#include "core/ui/document.h"

namespace quadshot {

/// This is a subtree that is inactive now, and that the earlier version has too.
struct HiddenPanel {
    std::string pathBefore;
    std::string path;
    /// This says whether showing it starts a clip, in either version.
    bool startsClip = false;
};

/// It follows a panel that was renamed or moved. A new panel has no earlier cost, so it is left out.
std::vector<HiddenPanel> pairHiddenPanels(const ui::Document& before, const ui::Document& now);

}  // namespace quadshot
