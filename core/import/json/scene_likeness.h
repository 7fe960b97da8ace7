#pragma once

#include "core/base/json.h"

namespace quadshot {

/// Whether a file that a search came upon was meant as a scene. A game's own data can have a "size" or a "root" too,
/// and a scene with one mistake in it must still be taken, so that the mistake is reported.
bool looksLikeScene(const Json& document);

}  // namespace quadshot
