#include "core/import/creator/timeline.h"

#include <algorithm>

#include "core/scene/nodes/creator_particles/creator_particles.h"
#include "core/ui/particles.h"
#include "core/ui/setters.h"

namespace quadshot {
namespace {

/// Ten seconds.
constexpr int latestSettledFrame = 600;

int frameWithAllParticles(const ui::Document& document) {
    int frame = 0;
    for (const NodeId id : document.activeNodes()) {
        const auto* system = document[id].find<ui::ParticleSystem>();
        if (system == nullptr) continue;
        const int appears = ui::frameOfAppearance(*system, latestSettledFrame).value_or(0);
        frame = std::max(frame, appears - headStartOf(*system->config, *document.engine));
    }
    return frame;
}

}  // namespace

Timeline::Timeline(ui::Document& document, const CreatorImporter& editor, ui::Lowering& lowering,
                   const ui::Screen& screen, const Settings& settings)
    : document_(document), lowering_(lowering), screen_(screen), settings_(settings), scope_(document) {
    for (NodeId id = 0; id < document.size(); ++id) {
        if (!document[id].held.empty()) holders_.push_back(id);
    }
    const auto solveLayout = [&] { editor.solveLayout(document, lowering, screen); };
    if (!settings.clips.value_or(true)) {
        solveLayout();
    } else if (player_.emplace(document).start(solveLayout)) {
        updateLayout(document.activeNodes());
    }
    restoreHeldValues();
}

void Timeline::restoreHeldValues() {
    for (const NodeId id : holders_) {
        if (ui::restoreHeld(document_, id)) lowering_.forgetSizeOf(id);
    }
}

SceneDescription Timeline::lower() {
    std::function<void(ui::KeyframeRecorder&)> playClips;
    if (player_ && !player_->hasStopped()) playClips = [&](ui::KeyframeRecorder& recorder) { play(recorder); };
    SceneDescription scene = std::move(lowering_).finish(screen_, playClips);
    if (player_ && !document_.isLive)
        scene.playback.settledFrame = settledFrame_.value_or(frameWithAllParticles(document_));
    return scene;
}

void Timeline::updateLayout(const std::vector<NodeId>& nodes) {
    layOutUntilAtRest(document_, lowering_, nodes, AlignedFirst::WidgetsThatFollow);
}

void Timeline::play(ui::KeyframeRecorder& recorder) {
    // A prefab is framed as it is when settled, whichever frame is shown.
    const bool needsSettled = (!settings_.frames && !document_.isLive) || document_.isPrefab;
    if (document_.isLive) settledFrame_ = 0;
    const FrameNumbers asked = settings_.allFrames();
    const int last = asked.empty() ? 0 : asked.back();
    const ui::ClipPlayer& player = player_.value();
    std::optional<int> particlesAppear;
    for (int frame = 0;; ++frame) {
        if (frame > 0) step(frame, recorder);
        if (!particlesAppear && player.hasSettled()) particlesAppear = frameWithAllParticles(document_);
        const bool hasSettled =
            particlesAppear && player.hasSettled() && (frame >= *particlesAppear || player.hasStopped());
        if (!settledFrame_ && (hasSettled || frame == latestSettledFrame))
            settledFrame_ = std::max(frame, particlesAppear.value_or(0));
        const bool hasMoreToShow =
            settings_.playsWholeClips && !settings_.frames && frame < latestSettledFrame && !player.hasPlayedThrough();
        if (player.hasStopped() || (frame >= last && (settledFrame_ || !needsSettled) && !hasMoreToShow)) return;
        if (frame == (settings_.frames ? settings_.frames->back() : settledFrame_)) shownDocument = document_;
    }
}

void Timeline::step(int frame, ui::KeyframeRecorder& recorder) {
    const ui::ClipPlayer::Changed changed = player_.value().step();
    restoreHeldValues();
    scope_.noteChanges(changed.nodes);
    if (!changed.needsLayout) return recorder.record(frame, changed.nodes);
    for (const NodeId id : changed.nodes) lowering_.forgetSizeOf(id);
    const std::vector<NodeId> reached = scope_.takeReached();
    updateLayout(reached);
    restoreHeldValues();
    recorder.record(frame, changed.nodes);
    recorder.record(frame, reached);
}

}  // namespace quadshot
