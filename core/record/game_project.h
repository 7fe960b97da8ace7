#pragma once

#include <optional>

#include "core/import/loader.h"

namespace quadshot {

/// Tells whether it is the folder of a Creator project.
bool isGameProject(const Loader& loader, const Path& folder);
/// Gives the nearest project that is `folder` or holds it.
std::optional<Path> findGameProject(const Loader& loader, const Path& folder);
/// Gives the size that most of its scenes have, or nothing if none of them can be opened.
std::optional<Size> designSizeOfProject(Loader& loader, const Path& project);

}  // namespace quadshot
