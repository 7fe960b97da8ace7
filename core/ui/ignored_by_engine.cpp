#include "core/ui/ignored_by_engine.h"

namespace quadshot::ui {

bool hasCacheMode(const EngineFeatures& features, CreatorLabelProps::Cache mode) {
    using enum CreatorLabelProps::Cache;
    return mode == None || (mode == Bitmap ? features.bitmapLabels : features.cacheModes);
}

std::vector<Problem> findIgnoredByEngine(const Node& node, const EngineFeatures& features) {
    using enum EngineFeatures::Module;
    std::vector<Problem> problems;
    if (const auto* sorting = node.find<Sorting>(); sorting != nullptr && features.sorting2D != Ticked) {
        problems.push_back({Warning::BeyondEngine,
                            features.sorting2D == Unticked
                                ? "Sorting2D is ignored, as in a build: its module is not ticked in Project Settings"
                                : "Sorting2D is ignored, as the project's Creator is older than 3.8.7",
                            sorting->origin.object});
    }
    if (const auto* label = node.find<Label>(); label != nullptr && !hasCacheMode(features, label->cacheMode)) {
        problems.push_back({Warning::BeyondEngine,
                            "Cache Mode is ignored, as the project's version of Creator lacks it",
                            label->origin.of("cacheMode")});
    }
    return problems;
}

}  // namespace quadshot::ui
