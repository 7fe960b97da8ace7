#include "core/import/creator2/usual_design.h"

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "core/import/creator/saved_object.h"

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
std::optional<Vec2> designSizeOf(const Path& scene, const AssetStore& store) {
    if (!store.isInsideRoot(scene)) return std::nullopt;
    try {
        Source source = store.files().read(scene);
        source.bytes = std::string(canvasEntryIn(source.bytes));
        Diagnostics discarded;
        const Json canvas = parseJson(std::move(source), discarded);
        const Vec2 size = creator::toVec2(creator::savedField(canvas, "designResolution"), ui::DesignResolution().size);
        return size.x >= 1 && size.y >= 1 ? std::optional(size) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace

ui::DesignResolution findUsualDesign(const Project& project, AssetStore& store) {
    const std::vector<Path> scenes = project.assets.filesEndingIn(".fire");
    if (scenes.empty()) return project.design;
    Diagnostics discarded;
    return *store.cached<ui::DesignResolution>(scenes[0], discarded, [&](Diagnostics& /*own*/) {
        std::map<std::pair<float, float>, int> votes;
        for (const Path& scene : scenes) {
            if (const std::optional<Vec2> size = designSizeOf(scene, store)) ++votes[{size->x, size->y}];
        }
        ui::DesignResolution design = project.design;
        int most = votes[{design.size.x, design.size.y}];
        for (const auto& [size, count] : votes) {
            if (count > most) design.size = {size.first, size.second};
            most = std::max(most, count);
        }
        return design;
    });
}

}  // namespace quadshot::creator2
