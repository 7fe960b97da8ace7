#include "core/compare/blind_spots.h"

#include <algorithm>

#include "core/assets/table_module.h"
#include "core/base/text.h"
#include "core/import/editor_importer.h"
#include "core/import/saved_values.h"
#include "core/scene/nodes/skeleton/skeleton.h"
#include "core/ui/document.h"

namespace quadshot {
namespace {

/// Gives the value with its keys in order, and without those that the editor rewrites by itself.
Json withoutEditorsKeys(const Json& json) {
    if (json.isArray()) return Json::arrayOf(json.items(), withoutEditorsKeys);
    if (!json.isObject()) return json;
    Json::Object members;
    for (const Json::Member& member : json.members()) {
        if (member.key != "ver" && member.key != "_objFlags" && member.key != "__editorExtras__")
            members.push_back({member.key, withoutEditorsKeys(member.value)});
    }
    std::ranges::sort(members, {}, &Json::Member::key);
    return members;
}

std::string trimmedLines(std::string_view text) {
    std::string kept;
    for (const std::string_view line : split(text, '\n')) {
        if (!trimmed(line).empty()) kept.append(trimmed(line)).push_back('\n');
    }
    return kept;
}

/// Gives the file's contents, without what only an editor of text would see.
std::string plainContentsOf(const Path& file, const FileSystem& files) {
    if (!files.exists(file)) return "";
    Source source = files.read(file);
    try {
        Diagnostics discarded;
        return toLine(withoutEditorsKeys(parseJson(source, discarded)));
    } catch (const InputError&) {
        if (file.extension() == ".effect") std::erase(source.bytes, '\r');
        const bool isXml = trimmed(withoutByteOrderMark(source.bytes)).starts_with('<');
        if (isXml && editorOf(files, file) != nullptr) return trimmedLines(source.bytes);
        return source.bytes;
    }
}

/// Tells whether it can change a frame that was not drawn. A change of the others shows in the nodes or in every frame.
bool mayShowElsewhere(const Path& file, const FileSystem& files) {
    const Path asset = file.extension() == ".meta" ? Path(file).replace_extension() : file;
    const Path name = asset.filename();
    const Path real = files.entryPath(asset);
    const bool isInSettings = real.parent_path().filename() == "settings" ||
                              real.parent_path().generic_string().ends_with("/settings/v2/packages");
    const bool isSettings =
        (isInSettings || name == "project.json" || name == "package.json") && !files.exists(asset.string() + ".meta");
    return name != Config::fileName && !isSettings && !hasSavedValues(asset) && !isScriptModule(asset);
}

bool hasTimeline(const SceneDescription& scene) {
    return !scene.switches.empty() || std::ranges::any_of(scene.nodes, [](const auto& node) {
        return node->extras && (!node->extras->actions.empty() || !node->extras->components.empty());
    });
}

/// Tells whether it plays something that another file holds.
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
    const auto differs = [&](const Path& earlier, const Path& later) {
        return plainContentsOf(earlier, versions.before.files()) != plainContentsOf(later, versions.now.files());
    };
    // Each value in a file of Creator has been compared already.
    const bool isEdited =
        !hasSavedValues(now.description.file) && differs(before.description.file, now.description.file);
    const auto isAsset = [&](const std::string& file) {
        return mayShowElsewhere(file, versions.now.files()) && differs(file, file);
    };
    const auto isEditedBehaviour = [&](const std::string& file) {
        return isBehaviourAsset(file) && versions.before.files().exists(file) && versions.now.files().exists(file) &&
               differs(file, file);
    };
    const auto undrawn = static_cast<std::size_t>(std::ranges::count(now.skipped, false, &SkippedNode::isBrokenAsset));
    if (undrawn > 0 && (isEdited || std::ranges::any_of(otherFiles, isAsset)))
        return "its files changed, and a change in its " + counted(undrawn, "skipped node") + " would not be seen";
    if ((hasTimeline(before.description) || hasTimeline(now.description)) && isEdited)
        return "its file changed, which may show in other frames; --frames compares more";
    if (playsAnimation(now) && std::ranges::any_of(otherFiles, isAsset))
        return "a file that it uses changed, which may show in other frames; --frames compares more";
    if (std::ranges::any_of(otherFiles, isEditedBehaviour)) return "a clip, effect or material that it uses was edited";
    if (isEdited && editorOf(versions.now.files(), now.description.file) != nullptr)
        return "its file changed in a value that is not drawn, such as the name of a callback";
    return "";
}

}  // namespace quadshot
