#include "core/import/auto_atlas_notes.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/ui/document.h"

namespace quadshot {
namespace {

std::size_t drawCallsWith(const LoadedScene& scene, bool usesPackedPages) {
    Changes changes = scene.changes;
    changes.usesPackedPages = usesPackedPages;
    Diagnostics discarded;
    Director director(scene.description, changes, discarded);
    director.batching = scene.director.batching;
    return director.advanceTo(scene.frames().front()).list.draws.size();
}

}  // namespace

void noteAutoAtlases(const LoadedScene& scene) {
    const SceneDescription& description = scene.description;
    Diagnostics& diagnostics = scene.reportsTo;
    if (description.packedPages.empty() || description.usesPackedPages || !diagnostics.wants(Warning::AutoAtlas))
        return;
    // A recording has been compared with the pages of the build itself.
    if (scene.document && scene.document->isLive) return;
    const auto uncertain = std::ranges::find(description.packedPages, true, &PackedPage::isOneOfSeveral);
    const bool isEstimate = uncertain != description.packedPages.end();
    if (scene.settings.autoAtlas.value_or(false) && isEstimate) {
        diagnostics.note(Warning::AutoAtlas, {description.file},
                         fmt::format("the count is an estimate: {} is one of several pages, and a build may share the "
                                     "frames among them in another way",
                                     inQuotes(uncertain->name)));
    }
    if (scene.settings.autoAtlas) return;
    const std::size_t asSaved = drawCallsWith(scene, false);
    const std::size_t asBuilt = drawCallsWith(scene, true);
    if (asBuilt == asSaved) return;
    diagnostics.note(Warning::AutoAtlas, {description.file},
                     fmt::format(R"(with its auto atlases, a build has {}{}, not {}; to count as a build does, pass )"
                                 R"(--auto-atlas or put "autoAtlas": true in quadshot.json)",
                                 isEstimate ? "about " : "", counted(asBuilt, "draw call"), asSaved));
}

}  // namespace quadshot
