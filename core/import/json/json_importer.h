#pragma once

#include "core/import/importer.h"

namespace quadshot {

/// quadshot's own scene format.
const Importer& jsonImporter();

}  // namespace quadshot
