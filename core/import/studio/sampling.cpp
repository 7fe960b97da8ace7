#include "core/import/studio/sampling.h"

#include <algorithm>
#include <utility>

#include "core/base/limits.h"
#include "core/import/studio/layout.h"
#include "core/scene/nodes/particles/particles.h"
#include "core/ui/document_timeline.h"

namespace quadshot::studio {
namespace {

/// Gives the frame by which each system's first particles are half through their life, or a second old.
int frameWithParticles(const SceneDescription& scene) {
    int frame = 0;
    for (const auto& node : scene.nodes) {
        if (const auto* particles = node->as<ParticleProps>()) {
            const float seconds = std::clamp(particles->config->life.base / 2, 0.F, 1.F);
            frame = std::max(frame, 1 + truncateToInt(seconds * scene.playback.fps));
        }
    }
    return frame;
}

class StudioSampler : public Timeline::Sampler {
public:
    StudioSampler(ui::Document start, TimelinePlayer player, Lowering& lowering)
        : document_(std::move(start)),
          player_(std::move(player)),
          lowering_(lowering),
          lastFrame_(lastChangingFrame(document_)) {}

    std::vector<NodeChange> step() override {
        player_.seek(document_, ++frame_);
        std::vector<NodeChange> changes;
        for (const auto& [id, animated] : player_.animated()) {
            if (std::optional<NodeChange> change = lowering_.lowerChange(document_, id))
                changes.push_back(std::move(*change));
        }
        return changes;
    }
    bool hasStopped() const override { return frame_ >= lastFrame_; }

private:
    ui::Document document_;
    TimelinePlayer player_;
    Lowering& lowering_;
    int frame_ = 0;
    int lastFrame_;
};

class StudioTimeline : public ui::DocumentTimeline {
public:
    StudioTimeline(std::shared_ptr<const ui::Document> document, TimelinePlayer player,
                   std::unique_ptr<Lowering> lowering)
        : document_(std::move(document)), player_(std::move(player)), lowering_(std::move(lowering)) {}

    std::unique_ptr<Sampler> start() const override {
        return std::make_unique<StudioSampler>(*document_, player_, *lowering_);
    }

    std::shared_ptr<const ui::Document> documentAt(int frame) const override {
        if (frame == 0) return document_;
        const auto shown = std::make_shared<ui::Document>(*document_);
        TimelinePlayer(player_).seek(*shown, frame);
        settleBases(*shown);
        return shown;
    }

    /// No timeline of Studio's plays by itself.
    FrameNumbers framesThatChange() const override { return {}; }

private:
    std::shared_ptr<const ui::Document> document_;
    TimelinePlayer player_;
    std::unique_ptr<Lowering> lowering_;
};

}  // namespace

SceneDescription lowerWithTimeline(const std::shared_ptr<ui::Document>& document, std::unique_ptr<Lowering> lowering,
                                   const Settings& settings) {
    if (!settings.clips.value_or(true)) return lowering->finish(nullptr);
    TimelinePlayer player;
    if (!settings.namesFrames()) {
        player.play(*document, std::nullopt);
        SceneDescription scene = lowering->finish(nullptr);
        scene.playback.settledFrame = frameWithParticles(scene);
        return scene;
    }
    player.seek(*document, 0);
    SceneDescription scene = lowering->finish(&player);
    if (player.animated().empty()) return scene;
    // Unless a clip plays, a frame is a place on the file's timeline, and the engine goes there in no time.
    if (!player.playsClip()) scene.playback.paused = {{1, static_cast<int>(limits::frames.max)}};
    scene.timeline = std::make_shared<StudioTimeline>(document, std::move(player), std::move(lowering));
    return scene;
}

}  // namespace quadshot::studio
