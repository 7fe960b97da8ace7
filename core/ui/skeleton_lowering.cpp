#include "core/ui/skeleton_lowering.h"

#include <algorithm>
#include <string_view>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/nodes/skeleton/armature.h"
#include "core/scene/nodes/skeleton/skeleton.h"
#include "core/ui/number_check.h"

namespace quadshot::ui {
namespace {

/// Gives null, and skips the node, if the file cannot be read.
template <typename T>
std::shared_ptr<const T> readOrSkip(AssetLowering& assets, NodeId user, const Path& file, std::string_view what,
                                    T (*reader)(const Source&, Diagnostics&)) {
    std::shared_ptr<const T> read;
    const SceneAssets& scene = assets.sceneAssets();
    assets.tryReading(file, what, user, [&] { read = scene.store().read(file, reader, scene.diagnostics()); });
    return read;
}

/// Finds what a component names in its file, and warns of what is not there.
class NameFinder {
public:
    NameFinder(AssetLowering& assets, NodeId id, const Skeletal& component)
        : assets_(assets), id_(id), component_(component) {}

    template <typename Named>
    spine::Index operator()(const std::vector<Named>& items, const std::string& name, std::string_view member) const {
        const spine::Index found = spine::indexOf(items, name);
        // The editor saves these where nothing was chosen.
        const bool isBlank = name.empty() || name == "<None>" || name == spine::defaultSkinName;
        if (found == spine::none && !isBlank) {
            assets_.report(id_,
                           {Warning::MissingInSkeleton,
                            fmt::format("{} has no {} {}{}", inQuotes(component_.data.asset->file.filename().string()),
                                        member, inQuotes(name), didYouMean(name, spine::namesOf(items))),
                            component_.origin.of(member)});
        }
        return found;
    }

private:
    AssetLowering& assets_;
    NodeId id_;
    const Skeletal& component_;
};

/// A bone's name may have slashes in it, so the path is matched from its end, by the bone's ancestors.
template <typename Bone>
bool isPathOf(std::string_view path, spine::Index bone, const std::vector<Bone>& bones) {
    while (path.ends_with(bones[bone].name)) {
        path.remove_suffix(bones[bone].name.size());
        bone = bones[bone].parent;
        if (bone == spine::none || !path.ends_with('/')) return bone == spine::none && path.empty();
        path.remove_suffix(1);
    }
    return false;
}

template <typename Data>
void bindSockets(Document& document, NodeId id, const Skeletal& skeleton, const Data& data, AssetLowering& assets) {
    limits::skeletonParts.check(skeleton.sockets.size(), skeleton.origin.object.location());
    for (const auto& [path, target] : skeleton.sockets) {
        if (target == noNode || path.empty()) continue;
        spine::Index bone = 0;
        while (bone < data.bones.size() && !isPathOf(path, bone, data.bones)) ++bone;
        if (bone < data.bones.size()) {
            document[target].bone = data.bones[bone].name;
        } else {
            assets.report(id, {Warning::MissingInSkeleton, "no bone has the socket's path " + inQuotes(path),
                               skeleton.origin.object});
        }
    }
}

/// Each of Spine's runtimes reads only the files of its own generation.
void warnOfOtherRuntime(const Document& document, NodeId id, const Skeleton& skeleton, const spine::SkeletonData& data,
                        AssetLowering& assets) {
    const auto runtime = document.features.spine;
    if (!runtime || data.isFromSpine4() == (runtime == EngineFeatures::SpineRuntime::Spine4)) return;
    assets.report(id, {Warning::BeyondEngine,
                       fmt::format("{} is drawn here, but the project's engine has the runtime of Spine {}, which "
                                   "cannot load the files of Spine {}",
                                   inQuotes(skeleton.data.asset->file.filename().string()),
                                   data.isFromSpine4() ? "3.8" : "4.2", data.isFromSpine4() ? "4" : "3"),
                       skeleton.origin.of("data")});
}

template <typename Props>
void setSkeletalProps(const Document& document, NodeId id, const Skeletal& component, Props props,
                      AssetLowering& assets, NodeDescription& out) {
    const auto fastest = static_cast<double>(limits::magnitude.max);
    props.file = component.data.asset->file;
    props.atlasFile = component.data.asset->atlasFile;
    props.timeScale *= std::clamp(component.timeScale, -fastest, fastest);
    props.style.premultipliedAlpha = component.premultipliedAlpha;
    props.startTime = component.time;
    props.isCached = component.isCached;
    props.style.batches = component.batches;
    props.style.shader = assets.shader(component, id, {{"TWO_COLORED", props.style.tints ? "1" : "0"}});
    out.setProps(std::move(props));
    const Color color = document[id].color;
    out.color = {color.r, color.g, color.b, out.color.a};
}

}  // namespace

void sizeSkeleton(Document& document, NodeId id, AssetLowering& assets) {
    Node& node = document[id];
    const auto* skeleton = std::get_if<Skeleton>(node.renderer());
    if (skeleton == nullptr || !skeleton->data.asset || node.pinned.size) return;
    const auto data = readOrSkip(assets, id, skeleton->data.asset->file, "skeleton", spine::readSkeleton);
    if (data && data->size) node.size = *data->size;
}

Vec2 lowerSkeleton(Document& document, NodeId id, const Skeleton& skeleton, AssetLowering& assets,
                   NodeDescription& out) {
    const SkeletonAsset* asset = assets.use(id, skeleton.data);
    if (asset == nullptr) return Vec2(0);
    SkeletonProps props;
    props.data = readOrSkip(assets, id, asset->file, "skeleton", spine::readSkeleton);
    props.atlas = readOrSkip(assets, id, asset->atlasFile, "atlas", spine::readAtlas);
    if (!props.data || !props.atlas) return Vec2(0);
    for (const auto& page : asset->pages) {
        if (assets.texture(*page, id) == nullptr) return Vec2(0);
        props.addPage(assets.sceneAssets().textureAt(page->file));
    }

    const NameFinder find(assets, id, skeleton);
    props.skin = find(props.data->skins, skeleton.skin, "skin");
    props.animation = find(props.data->animations, skeleton.animation, "animation");
    props.loops = skeleton.loops;
    props.timeScale = skeleton.paused ? 0 : 1;
    props.moment = skeleton.moment;
    props.dataScale = NumberCheck(document, id, skeleton.origin)(asset->scale, "data");
    props.style.tints = skeleton.tints;
    bindSockets(document, id, skeleton, *props.data, assets);
    warnOfOtherRuntime(document, id, skeleton, *props.data, assets);
    setSkeletalProps(document, id, skeleton, std::move(props), assets, out);
    return Vec2(0);
}

Vec2 lowerArmature(Document& document, NodeId id, const Armature& armature, AssetLowering& assets,
                   NodeDescription& out) {
    const SkeletonAsset* asset = assets.use(id, armature.data);
    if (asset == nullptr) return Vec2(0);
    ArmatureProps props;
    props.data = readOrSkip(assets, id, asset->file, "DragonBones data", dragonbones::readArmatures);
    props.atlas = readOrSkip(assets, id, asset->atlasFile, "atlas", dragonbones::readAtlas);
    props.page = assets.texture(*asset->pages.at(0), id);
    if (!props.data || !props.atlas || props.page == nullptr) return Vec2(0);

    const NameFinder find(assets, id, armature);
    const spine::Index shown =
        armature.armature.empty() ? spine::none : find(props.data->all, armature.armature, "armature");
    if (shown == spine::none) return Vec2(0);
    props.playing = {.armature = shown,
                     .animation = find(props.data->all[shown].animations, armature.animation, "animation"),
                     .playTimes = std::max(armature.playTimes, -1)};
    bindSockets(document, id, armature, props.data->all[shown], assets);
    setSkeletalProps(document, id, armature, std::move(props), assets, out);
    return Vec2(0);
}

}  // namespace quadshot::ui
