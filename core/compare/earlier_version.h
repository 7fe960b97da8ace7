#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/platform/earlier_files.h"

namespace quadshot {

/// Names the default branch of the repository that holds the paths.
std::string nameDefaultBranch(std::span<const Path> paths);

/// Opens the git revision or the folder that a user named, for comparing `paths` with. A name that is both means the
/// revision. If there is neither, the InputError says what to run.
std::shared_ptr<const EarlierFiles> openEarlierVersion(const std::string& name, std::span<const Path> paths,
                                                       Diagnostics& diagnostics);

}  // namespace quadshot
