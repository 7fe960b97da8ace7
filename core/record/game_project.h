#pragma once

#include <optional>

#include "core/import/loader.h"

namespace quadshot {

/// Whether it is the folder of a Creator project.
bool isGameProject(const Loader& loader, const Path& folder);
/// The nearest project that is `folder` or holds it.
std::optional<Path> findGameProject(const Loader& loader, const Path& folder);
/// The size that most of its scenes have. Nothing if none of them can be opened.
std::optional<Size> designSizeOfProject(Loader& loader, const Path& project);

}  // namespace quadshot
