#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "core/fix/auto_atlases.h"
#include "core/fix/fix_report.h"
#include "core/fix/permissions.h"
#include "core/fix/verifier.h"

namespace quadshot {

/// This holds what searches for atlases have seen. The next one opens only the screens that have changed since.
struct AtlasFindings {
    /// For each screen, it has the version that was surveyed last.
    std::map<std::size_t, std::pair<Fingerprint, ScreenSurvey>> surveys;
    /// It has the images with seams, by a fingerprint of the screen and of its versions with and without the atlases.
    std::map<Fingerprint, std::set<Path>> seams;
};

/// Has the verifier keep the auto atlases that lower a count and harm no screen, and gives an edit for each.
std::vector<FixEdit> addAutoAtlases(const ProjectScreens& screens, const FixPermissions& permissions,
                                    EditVerifier& verifier, AtlasFindings& findings);

}  // namespace quadshot
