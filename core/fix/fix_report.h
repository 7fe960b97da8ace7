#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/proposal.h"
#include "core/check/results.h"
#include "core/platform/edited_files.h"

namespace quadshot {

struct FixEdit {
    ProposalKind kind;
    /// It names the screen whose node paths the text has, and is empty for an edit to the whole project.
    std::string screen;
    std::string text;
    std::string caveat{};
};

/// This says what a kind that was not asked for would do.
struct FixOffer {
    ProposalKind kind;
    /// It is the most that it could save, over all the screens.
    std::size_t saving = 0;
    std::size_t screens = 0;
    /// This is for the screen where it is most.
    double moreTextureBytes = 0;
    std::vector<std::string> costs{};
};

/// This says what a screen costs in its most expensive frame.
struct ScreenCost {
    std::size_t drawCalls = 0;
    std::size_t textureBytes = 0;
};

struct FixedScreen {
    std::string name;
    std::string platform{};
    ScreenCost before{};
    ScreenCost after{};
    /// It is absent where the screen has a device or a size already, or no edit reaches it.
    std::optional<std::size_t> drawCallsOnPhone{};
    /// It is absent if no edit reaches the screen.
    std::optional<ImageDifference> difference{};
    /// Some frame gains a draw call on some platform, which only a piece of advice can cause.
    bool gainsDrawCalls = false;
};

/// This holds all that a run of `fix` has to tell.
struct FixReport {
    /// Nothing has been written yet.
    std::shared_ptr<const EditedFiles> files;
    std::vector<FixEdit> edits{};
    std::vector<FixedScreen> screens{};
    std::vector<FixOffer> offers{};
    /// These name every case that was compared, hidden panels too.
    std::vector<std::string> compared{};
    /// No platform is set, so draw calls were compared on each.
    bool coversAllPlatforms = false;
    /// Each names a screen and says why it does not open. No file that it was seen to read is changed unasked.
    std::vector<std::string> unopened{};
    /// It has the pictures for the page of `compare`, if those were asked for.
    SuiteResult comparison{};
};

}  // namespace quadshot
