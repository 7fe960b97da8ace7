#pragma once

#include <vector>

#include "core/fix/fix_report.h"
#include "core/fix/permissions.h"
#include "core/fix/verifier.h"

namespace quadshot {

/// Has the verifier keep the auto atlases that lower a count and harm no screen, and gives an edit for each.
std::vector<FixEdit> addAutoAtlases(const ProjectScreens& screens, const FixPermissions& permissions,
                                    EditVerifier& verifier, const std::optional<Path>& assetRoot);

}  // namespace quadshot
