#pragma once

#include "core/base/json.h"
#include "core/base/source.h"

namespace quadshot {

/// Whether the file is a module of JavaScript or TypeScript, by its name.
bool isScriptModule(const Path& file);

/// The one plain object that a module assigns or exports. No code is run, so any other kind of value in it is an error.
Json parseTableModule(const Source& source);

}  // namespace quadshot
