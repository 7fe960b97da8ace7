#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/import/creator/creator_importer.h"
#include "core/ui/clip_player.h"
#include "core/ui/layout_scope.h"

namespace quadshot {

/// Takes a document through the frames that a run needs, and finds the one at which it has settled.
class Timeline {
public:
    /// Lays the document out for frame 0.
    Timeline(ui::Document& document, const CreatorImporter& editor, ui::Lowering& lowering, const ui::Screen& screen,
             const Settings& settings);

    /// Ends the lowering, with keyframes for all that clips change.
    SceneDescription lower();
    /// As it is in the last of the frames that are shown, if lower() had to go on past that.
    std::optional<ui::Document> shownDocument;

private:
    /// What the engine does again after a clip has moved, resized or shown a node.
    void updateLayout(const std::vector<NodeId>& nodes);
    void restoreHeldValues();
    void play(ui::KeyframeRecorder& recorder);
    void step(int frame, ui::KeyframeRecorder& recorder);

    ui::Document& document_;
    ui::Lowering& lowering_;
    const ui::Screen& screen_;
    const Settings& settings_;
    /// Absent with --no-clips.
    std::optional<ui::ClipPlayer> player_;
    ui::LayoutScope scope_;
    std::optional<int> settledFrame_;
    /// The nodes that hold values which were set after layout.
    std::vector<NodeId> holders_;
};

}  // namespace quadshot
