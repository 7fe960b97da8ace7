#pragma once

#include <memory>
#include <optional>

#include "core/render/backend.h"
#include "core/render/frame_history.h"

namespace quadshot {

/// Paints the frames of one scene, in order, filling as little as it can. No short cut changes a pixel.
/// Nothing else may use the back end's saved colour while it lives.
class Painter {
public:
    Painter(Backend& backend, bool takesShortCuts) : backend_(backend), takesShortCuts_(takesShortCuts) {}
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    ~Painter();

    /// Makes a painter anew, unless it has this back end already.
    static Painter& keptFor(Backend& backend, bool takesShortCuts, std::optional<Painter>& kept) {
        return kept && &kept->backend_ == &backend ? *kept : kept.emplace(backend, takesShortCuts);
    }

    /// A frame that is the same as the one before gives the same object. If a frame `isLast`, and it or its textures
    /// are large, the back end keeps as little as it can.
    std::shared_ptr<const Image> paint(const DrawList& list, bool isLast = false);

private:
    void paintCommands(const DrawList& list, std::size_t first, std::size_t end);

    Backend& backend_;
    bool takesShortCuts_;
    bool savesMemory_ = false;
    FrameHistory history_;
    /// The back end's saved colour holds this many commands.
    std::size_t savedCommands_ = 0;
    std::shared_ptr<const Image> last_;
    DrawList rebatched_;
};

}  // namespace quadshot
