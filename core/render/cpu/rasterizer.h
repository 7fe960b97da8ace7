#pragma once

#include <deque>
#include <functional>
#include <future>
#include <map>

#include "core/render/backend.h"
#include "core/render/cpu/custom_program.h"
#include "core/render/cpu/surface.h"

namespace quadshot::cpu {

/// This Backend needs no GL. It gathers the draws for one target in a display list, and paints that tile by tile when
/// the pixels are needed.
class Rasterizer final : public Backend {
public:
    /// Neither changes a pixel.
    struct Options {
        VectorWidth width;
        unsigned threads = 1;
    };

    explicit Rasterizer(Options options) : options_(options) {}

    std::string renderer() const override;
    bool gainsFromFewerDraws() const override { return false; }
    void beginFrame(const DrawList& list) override;
    void execute(const DrawList& list, std::size_t first, std::size_t end) override;
    Image finishFrame(const DrawList& list) override;
    FramePart finishChanges(const DrawList& list) override;
    bool paintsOnlyParts() const override { return true; }
    void paintPart(const DrawList& list, const PixelBox& band, const WantedPart& isWanted, Image& picture) override;
    void saveColor() override;
    void restoreColor() override;
    std::size_t drawsIssued() const override { return drawsIssued_; }

    /// Counts the pixels shaded since the back end was opened. Hidden pixels do not count.
    std::size_t pixelsShaded() const;

private:
    struct Worker {
        Tile tile;
        std::unique_ptr<TilePainter> painter;
        std::size_t pixelsShaded = 0;
    };

    Surface& surfaceOf(const Texture* target);
    bool isTarget(const Texture& texture);
    /// For the target itself, this gives its latest snapshot.
    TextureView viewOf(const Texture* texture);
    /// Adds the state to the pending list.
    void addState(const Material& material, const View& view, const RenderState& renderState,
                  const EngineUniforms& engine);
    void drawTo(const Texture* target);
    void clear(const View& view, const Clear& clear);
    void draw(Commands commands, const Material& material, const View& view, const RenderState& state,
              const EngineUniforms& engine);

    void finishPart(const DrawList& list, const PixelBox& band, const WantedPart& isWanted, Image& picture);
    Surface::Buffers buffersInUse() const;
    /// Calls `job` once for each of the list's tiles, on as many threads as pay.
    void forEachTile(const DisplayList& list, const std::function<void(std::size_t index, Worker& worker)>& job);
    void paintTile(const DisplayList& list, std::size_t index, Surface::Buffers buffers, Worker& worker) const;
    /// Paints the display list on its target, and empties it.
    void commit();
    /// Does the same, but the next list can be filled while other threads paint. Until waitForCommit(), the target is
    /// theirs.
    void startCommit();
    void waitForCommit();

    Options options_;
    CustomPrograms custom_;
    std::vector<std::unique_ptr<Worker>> workers_;
    /// The frame's surface has the key null.
    std::map<const Texture*, Surface> surfaces_;
    Surface* target_ = nullptr;
    DisplayList pending_;
    /// This is set once finishFrame() has painted the display list. That leaves the frame's surface as it was.
    bool isPendingShown_ = false;
    /// This bounds what has been painted on the frame since finishChanges(). Its rows count from the bottom.
    PixelBox changed_;
    /// This is the frame's `topRow`, as Varyings describes it.
    int topRow_ = 0;
    /// These are copies of a target for draws that also sample it.
    std::deque<Image> snapshots_;
    Image saved_;
    std::size_t drawsIssued_ = 0;
    DisplayList committed_;
    /// It comes last, so that it is waited for before anything that it uses is destroyed.
    std::future<void> committing_;
};

}  // namespace quadshot::cpu
