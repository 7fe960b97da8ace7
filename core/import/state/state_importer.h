#pragma once

#include "core/import/importer.h"

namespace quadshot::state {

/// Opens a .json that opens an editor's file, and does to it what the game's scripts would do.
const Importer& importer();

}  // namespace quadshot::state
