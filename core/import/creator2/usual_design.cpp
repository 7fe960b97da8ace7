#include "core/import/creator2/usual_design.h"

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "core/import/creator/saved_object.h"
#include "core/platform/change_watch.h"

namespace quadshot::creator2 {
namespace {

/// The saved Canvas, cut out of the scene's text: to parse every scene would take longer than all else that a prefab
/// needs.
std::string_view canvasEntryIn(std::string_view scene) {
    const std::size_t type = scene.find(R"("cc.Canvas")");
    const std::size_t start = type != std::string_view::npos ? scene.rfind('{', type) : type;
    int depth = 0;
    for (std::size_t at = start; at < scene.size(); ++at) {
        depth += scene[at] == '{' ? 1 : scene[at] == '}' ? -1 : 0;
        if (depth == 0) return scene.substr(start, at + 1 - start);
    }
    return {};
}

/// A scene that cannot be read has no say. It is reported when it is opened.
std::optional<Vec2> designSizeOf(const Path& scene, const FileSystem& files, const AssetStore& store) {
    if (!store.isInsideRoot(scene)) return std::nullopt;
    try {
        Source source = files.read(scene);
        source.bytes = std::string(canvasEntryIn(source.bytes));
        Diagnostics discarded;
        const Json canvas = parseJson(std::move(source), discarded);
        const Vec2 size = creator::toVec2(creator::savedField(canvas, "designResolution"), ui::DesignResolution().size);
        return size.x >= 1 && size.y >= 1 ? std::optional(size) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

Vec2 findUsualSize(const Project& project, const FileSystem& files, const AssetStore& store) {
    std::map<std::pair<float, float>, int> votes;
    for (const Path& scene : project.assets.filesEndingIn(".fire", files)) {
        if (const std::optional<Vec2> size = designSizeOf(scene, files, store)) ++votes[{size->x, size->y}];
    }
    Vec2 usual = project.design.size;
    int mostVotes = votes[{usual.x, usual.y}];
    for (const auto& [size, count] : votes) {
        if (count > mostVotes) usual = {size.first, size.second};
        mostVotes = std::max(mostVotes, count);
    }
    return usual;
}

}  // namespace

ui::DesignResolution findUsualDesign(const Project& project, AssetStore& store) {
    Diagnostics discarded;
    return *store.cached<ui::DesignResolution>(project.folder, discarded, [&](Diagnostics& /*own*/) {
        ui::DesignResolution design = project.design;
        design.size =
            askOfFiles(store.files(), [&](const FileSystem& files) { return findUsualSize(project, files, store); });
        return design;
    });
}

}  // namespace quadshot::creator2
