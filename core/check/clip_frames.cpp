#include "core/check/clip_frames.h"

#include <set>

namespace quadshot {

FrameNumbers framesOfClips(const LoadedScene& scene) {
    if (!scene.document || (scene.settings.frames && !scene.isSettled)) return {};
    std::set<int> frames;
    for (const auto& node : scene.description.nodes) {
        if (!node->extras) continue;
        for (const Keyframe& keyframe : node->extras->keyframes) frames.insert(keyframe.frame);
    }
    if (!frames.empty()) frames.insert(0);
    return {frames.begin(), frames.end()};
}

}  // namespace quadshot
