#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/import/creator/creator_importer.h"
#include "core/ui/clip_player.h"
#include "core/ui/layout_scope.h"

namespace quadshot {

/// Takes one document from frame to frame, in the engine's order: first the clips, and then the layout.
class ClipPlayback {
public:
    /// Lays the document out for frame 0.
    ClipPlayback(ui::Document& document, const CreatorImporter& editor, ui::Lowering& lowering,
                 const ui::Screen& screen, bool playsClips);
    /// Goes on from where `other` is, with a copy of its document.
    ClipPlayback(const ClipPlayback& other, ui::Document& copy);

    /// Gives null with --no-clips.
    const ui::ClipPlayer* player() const { return player_ ? &*player_ : nullptr; }
    /// Goes on by one frame, and returns the nodes that may have changed.
    std::vector<NodeId> step(ui::RendererLowering& labels);
    /// Does the same without the layout, which has no say in when a clip runs.
    ui::ClipPlayer::Changed stepClips();

private:
    /// Does what the engine does again after a clip has moved, resized or shown a node.
    void updateLayout(ui::RendererLowering& labels, const std::vector<NodeId>& nodes);
    void restoreHeldValues(ui::RendererLowering& labels);

    ui::Document& document_;
    std::optional<ui::ClipPlayer> player_;
    ui::LayoutScope scope_;
    /// These are the nodes that hold values which were set after layout.
    std::vector<NodeId> holders_;
};

/// Ends the lowering of the document that `playback` has laid out. The description gets its settled frame, and a
/// timeline if a clip is running.
SceneDescription lowerWithTimeline(std::shared_ptr<const ui::Document> document, ClipPlayback playback,
                                   std::unique_ptr<ui::Lowering> lowering, const ui::Screen& screen);

}  // namespace quadshot
