#pragma once

#include <span>

#include "core/check/results.h"

namespace quadshot {

/// Few enough of a suite's warnings and notes to read in a log, and for each name a count of the rest. None of
/// `alwaysListed` is among that rest. Those that were made errors are left out, as they are findings.
std::vector<Diagnostic> warningDigest(const SuiteResult& suite, std::span<const Diagnostic> alwaysListed = {});

/// Lines that are safe on a terminal, for those that were not made errors.
std::vector<std::string> describeWarnings(std::span<const Diagnostic> warnings);

}  // namespace quadshot
