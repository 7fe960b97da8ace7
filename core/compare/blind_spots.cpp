#include "core/compare/blind_spots.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/scene/nodes/skeleton/skeleton.h"
#include "core/ui/document.h"

namespace quadshot {
namespace {

/// Its contents, without what only an editor of text would see.
std::string plainContentsOf(const LoadedScene& scene, const FileSystem& files) {
    Source source = files.read(scene.description.file);
    try {
        Diagnostics discarded;
        return toText(parseJson(source, discarded));
    } catch (const InputError&) {
        return source.bytes;
    }
}

bool hasTimeline(const SceneDescription& scene) {
    return !scene.switches.empty() || std::ranges::any_of(scene.nodes, [](const auto& node) {
        return node->extras && (!node->extras->actions.empty() || !node->extras->components.empty());
    });
}

/// Whether it plays something that another file holds.
bool playsAnimation(const LoadedScene& scene) {
    const auto isPlaying = [&](NodeId id) {
        const auto* animation = (*scene.document)[id].find<ui::Animation>();
        return animation != nullptr && animation->playing.asset;
    };
    const auto isSkeleton = [](const auto& node) { return node->template as<SkeletonProps>() != nullptr; };
    return (scene.document && std::ranges::any_of(scene.document->activeNodes(), isPlaying)) ||
           std::ranges::any_of(scene.description.nodes, isSkeleton);
}

}  // namespace

std::string describeBlindSpot(const LoadedScene& before, const LoadedScene& now,
                              std::span<const std::string> otherFiles, const Versions& versions) {
    const auto isEdited = [&] {
        return plainContentsOf(before, versions.before.files()) != plainContentsOf(now, versions.now.files());
    };
    const auto isAsset = [](const std::string& file) { return Path(file).filename() != Config::fileName; };
    const auto undrawn = static_cast<std::size_t>(std::ranges::count(now.skipped, false, &SkippedNode::isBrokenAsset));
    if (undrawn > 0 && (std::ranges::any_of(otherFiles, isAsset) || isEdited()))
        return "its files changed, and a change in its " + counted(undrawn, "skipped node") + " would not be seen";
    if ((hasTimeline(before.description) || hasTimeline(now.description)) && isEdited())
        return "its file changed, which may show in other frames; --frames compares more";
    if (playsAnimation(now) && std::ranges::any_of(otherFiles, isAsset))
        return "a file that it uses changed, which may show in other frames; --frames compares more";
    return "";
}

}  // namespace quadshot
