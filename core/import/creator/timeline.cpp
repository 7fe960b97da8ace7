#include "core/import/creator/timeline.h"

#include <algorithm>
#include <utility>

#include "core/scene/nodes/creator_particles/creator_particles.h"
#include "core/ui/change_lowering.h"
#include "core/ui/document_timeline.h"
#include "core/ui/particles.h"
#include "core/ui/setters.h"

namespace quadshot {
namespace {

/// This is ten seconds.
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

class ClipSampler : public Timeline::Sampler {
public:
    ClipSampler(const ClipPlayback& start, ui::Lowering& lowering)
        : document(lowering.document()), playback(start, document), changes(document, lowering) {}

    std::vector<NodeChange> step() override { return changes.lower(playback.step(changes.renderers())); }
    bool hasStopped() const override { return playback.player()->hasStopped(); }

    ui::Document document;
    ClipPlayback playback;
    ui::ChangeLowering changes;
};

class CreatorTimeline : public ui::DocumentTimeline {
public:
    CreatorTimeline(std::shared_ptr<const ui::Document> document, ClipPlayback start,
                    std::unique_ptr<ui::Lowering> lowering)
        : document_(std::move(document)), start_(std::move(start)), lowering_(std::move(lowering)) {}

    std::unique_ptr<Sampler> start() const override { return std::make_unique<ClipSampler>(start_, *lowering_); }

    std::shared_ptr<const ui::Document> documentAt(int frame) const override {
        if (frame == 0) return document_;
        ClipSampler sampler(start_, *lowering_);
        for (int at = 0; at < frame && !sampler.hasStopped(); ++at) sampler.playback.step(sampler.changes.renderers());
        return std::make_shared<ui::Document>(std::move(sampler.document));
    }

    FrameNumbers framesThatChange() const override {
        ClipSampler sampler(start_, *lowering_);
        FrameNumbers frames;
        for (int frame = 1; frame <= latestSettledFrame && !sampler.playback.player()->hasPlayedThrough(); ++frame) {
            if (!sampler.playback.stepClips().nodes.empty()) frames.push_back(frame);
        }
        return frames;
    }

    int settledFrame() const {
        if (start_.player()->hasSettled() && frameWithAllParticles(*document_) == 0) return 0;
        ClipSampler sampler(start_, *lowering_);
        const ui::ClipPlayer& player = *sampler.playback.player();
        std::optional<int> particlesAppear;
        for (int frame = 0;; ++frame) {
            if (!particlesAppear && player.hasSettled()) particlesAppear = frameWithAllParticles(sampler.document);
            const bool hasSettled =
                particlesAppear && player.hasSettled() && (frame >= *particlesAppear || player.hasStopped());
            if (hasSettled || frame == latestSettledFrame) return std::max(frame, particlesAppear.value_or(0));
            sampler.playback.stepClips();
        }
    }

private:
    std::shared_ptr<const ui::Document> document_;
    ClipPlayback start_;
    std::unique_ptr<ui::Lowering> lowering_;
};

}  // namespace

ClipPlayback::ClipPlayback(ui::Document& document, const CreatorImporter& editor, ui::Lowering& lowering,
                           const ui::Screen& screen, bool playsClips)
    : document_(document), scope_(document) {
    for (NodeId id = 0; id < document.size(); ++id) {
        if (!document[id].held.empty()) holders_.push_back(id);
    }
    const auto solveLayout = [&] { editor.solveLayout(document, lowering, screen); };
    if (!playsClips) {
        solveLayout();
    } else if (player_.emplace(document).start(solveLayout)) {
        updateLayout(lowering.renderers(), document.activeNodes());
    }
    restoreHeldValues(lowering.renderers());
}

ClipPlayback::ClipPlayback(const ClipPlayback& other, ui::Document& copy)
    : document_(copy), player_(std::in_place, other.player_.value(), copy), scope_(copy), holders_(other.holders_) {}

void ClipPlayback::restoreHeldValues(ui::RendererLowering& labels) {
    for (const NodeId id : holders_) {
        if (ui::restoreHeld(document_, id)) labels.forgetLabel(id);
    }
}

void ClipPlayback::updateLayout(ui::RendererLowering& labels, const std::vector<NodeId>& nodes) {
    layOutUntilAtRest(document_, labels, nodes, AlignedFirst::WidgetsThatFollow);
}

ui::ClipPlayer::Changed ClipPlayback::stepClips() {
    ui::ClipPlayer::Changed changed = player_.value().step();
    for (const NodeId id : holders_) ui::restoreHeld(document_, id);
    return changed;
}

std::vector<NodeId> ClipPlayback::step(ui::RendererLowering& labels) {
    ui::ClipPlayer::Changed changed = stepClips();
    scope_.noteChanges(changed.nodes);
    for (const NodeId id : changed.nodes) labels.forgetLabel(id);
    if (!changed.needsLayout) return std::move(changed.nodes);
    const std::vector<NodeId> reached = scope_.takeReached();
    updateLayout(labels, reached);
    restoreHeldValues(labels);
    changed.nodes.insert(changed.nodes.end(), reached.begin(), reached.end());
    return std::move(changed.nodes);
}

SceneDescription lowerWithTimeline(std::shared_ptr<const ui::Document> document, ClipPlayback playback,
                                   std::unique_ptr<ui::Lowering> lowering, const ui::Screen& screen) {
    const ui::ClipPlayer* player = playback.player();
    const bool isRunning = player != nullptr && !player->hasStopped();
    const bool settles = player != nullptr && !document->isLive;
    SceneDescription scene = lowering->finish(screen, isRunning ? player->boundTracks() : ui::BoundTracks());
    if (isRunning) {
        const auto timeline =
            std::make_shared<CreatorTimeline>(std::move(document), std::move(playback), std::move(lowering));
        if (settles) scene.playback.settledFrame = timeline->settledFrame();
        scene.timeline = timeline;
    } else if (settles) {
        scene.playback.settledFrame = frameWithAllParticles(*document);
    }
    return scene;
}

}  // namespace quadshot
