#pragma once

#include <cstdint>

#include "core/base/json.h"
#include "core/base/source.h"

namespace quadshot {

/// This is the "version" of the goldens, baselines and results that this release writes.
constexpr int storedFormat = 2;

enum class StoredKind : std::uint8_t { Golden, Baseline, Results };

/// Parses a stored file and brings it to `storedFormat`, so that no other code has to know an older form.
/// It refuses a newer format, and leaves all other faults for the caller to find.
Json readStoredFile(const Source& source, StoredKind kind);

}  // namespace quadshot
