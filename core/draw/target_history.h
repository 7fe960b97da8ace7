#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "core/draw/draw_list.h"

namespace quadshot {

/// Keeps what was last drawn into each render texture or camera's target that is shown before it is drawn into.
class TargetHistory {
public:
    void watch(const Texture& target);
    void watchCameras() { watchesCameras_ = true; }
    /// If it watches any, it has to see every frame.
    bool watchesAny() const { return watchesCameras_ || !contents_.empty(); }

    /// Gives the list what the frames before it left, and keeps a copy of what it draws for the next.
    void advance(DrawList& list);

private:
    using Lists = std::vector<std::shared_ptr<const DrawList>>;

    void advanceRenderTextures(DrawList& list);
    void advanceCameras(DrawList& list);

    bool watchesCameras_ = false;
    /// This is what the cameras' targets held after each of the last few frames. The latest is last.
    std::deque<Lists> cameraFrames_;
    std::map<const Texture*, std::size_t> places_;
    /// Each is null until its texture has been drawn into.
    Lists contents_;
};

}  // namespace quadshot
