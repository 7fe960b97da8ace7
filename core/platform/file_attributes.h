#pragma once

#include <system_error>

#include "core/base/source.h"

namespace quadshot {

/// Gives `to` the owner and the group of `from`, as far as this user may.
void copyOwner(const Path& from, const Path& to);
/// Gives `to` the extended attributes of `from`, which include its access list, as far as this user may.
void copyExtendedAttributes(const Path& from, const Path& to);

/// Waits until a file's bytes, or a folder's names, would outlast a power cut.
std::error_code syncToDisk(const Path& path);

}  // namespace quadshot
