#include "core/import/auto_atlas_notes.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/ui/document.h"

namespace quadshot {

void noteAutoAtlases(const LoadedScene& scene) {
    const SceneDescription& description = scene.description;
    const auto uncertain = std::ranges::find(description.packedPages, true, &PackedPage::isEstimate);
    // A recording has been compared with the pages of the build itself.
    const bool isRecorded = scene.document && scene.document->isLive;
    if (uncertain == description.packedPages.end() || isRecorded || !scene.settings.autoAtlas.value_or(true)) return;
    scene.reportsTo.note(Warning::AutoAtlas, {description.file},
                         fmt::format("{} has too many frames to try every page size that the editor tries, so a "
                                     "build's page may have another size",
                                     inQuotes(uncertain->name)));
}

}  // namespace quadshot
