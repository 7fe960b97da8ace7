#pragma once

#include "core/base/json.h"
#include "core/base/source.h"

namespace quadshot {

/// Tells by the file's name whether it is a module of JavaScript or TypeScript.
bool isScriptModule(const Path& file);

/// Reads the one plain object that a module assigns or exports. No code is run, so any other kind of value in it is an
/// error.
Json parseTableModule(const Source& source);

}  // namespace quadshot
