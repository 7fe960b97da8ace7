#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "core/analysis/advice.h"
#include "core/fix/atlas_search.h"
#include "core/fix/fix_report.h"
#include "core/fix/permissions.h"
#include "core/fix/verifier.h"

namespace quadshot {

struct FixRequest {
    std::vector<Path> paths;
    Settings flags;
    FixKinds kinds;
    std::optional<Path> assetRoot;
};

/// Edits a project in memory: it proposes edits, compares every screen that they reach, and keeps those that harm none.
class ProjectFixer {
public:
    /// `loader` reads the files that are to be fixed.
    ProjectFixer(FixRequest request, Loader& loader, Backend& backend);

    /// Makes all the edits that it may. Nothing is left for a second run.
    void fixAll();
    /// Makes the edits of one piece of advice for the first target, whatever they do to the screens.
    void take(const Advice& advice, const LoadedScene& scene);

    FixReport report(bool withPictures);

private:
    /// Gives false if it added none.
    bool addAtlases();
    void fixScreens(std::size_t first = 0);
    /// Searches again, on a phone, each target whose text takes more draw calls there.
    void fixOnPhone();
    /// Keeps the next edits that the screen has, and gives the screens that they reach.
    std::vector<std::size_t> improve(std::size_t index);
    void keep(VerifiedEdits verified, std::vector<FixEdit> edits);
    std::vector<FixOffer> sumOffers() const;
    void addScreen(std::size_t index, bool withPictures, FixReport& report);

    FixRequest request_;
    Backend& backend_;
    ProjectScreens screens_;
    FixPermissions permissions_;
    EditVerifier verifier_;
    std::shared_ptr<ProjectUses> uses_ = std::make_shared<ProjectUses>();
    AtlasFindings atlasFindings_;
    std::vector<FixEdit> edits_;
    /// These are by the index of a screen.
    std::map<std::size_t, std::vector<FixOffer>> offers_;
    /// These screens had an edit refused, which may pass once one of the screens that it reaches has changed.
    std::map<std::size_t, std::set<std::size_t>> refused_;
};

}  // namespace quadshot
