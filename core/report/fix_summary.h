#pragma once

#include <cstdint>
#include <string>

#include "core/base/json.h"
#include "core/fix/fix_report.h"

namespace quadshot {

enum class FixState : std::uint8_t { Planned, Saved };

/// It leaves out no edit, however many there are.
std::string writeFixSummary(const FixReport& report, FixState state);
Json toJson(const FixReport& report, FixState state);

}  // namespace quadshot
