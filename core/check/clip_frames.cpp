#include "core/check/clip_frames.h"

#include "core/scene/timeline.h"

namespace quadshot {

FrameNumbers framesOfClips(const LoadedScene& scene) {
    if (!scene.description.timeline || (scene.settings.frames && !scene.isSettled)) return {};
    FrameNumbers frames = scene.description.timeline->framesThatChange();
    if (!frames.empty()) frames.insert(frames.begin(), 0);
    return frames;
}

}  // namespace quadshot
