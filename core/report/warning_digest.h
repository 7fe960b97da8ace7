#pragma once

#include <span>

#include "core/check/results.h"

namespace quadshot {

/// Gives each of a suite's warnings and notes once. The message of one that several scenes have says how many.
std::vector<Diagnostic> distinctWarnings(const SuiteResult& suite);

/// Gives few enough of a suite's warnings and notes to read in a log, and for each name a count of the rest. Those that
/// were made errors are left out, as they are findings.
std::vector<Diagnostic> warningDigest(const SuiteResult& suite);

/// Gives lines that are safe on a terminal, for the warnings that were not made errors.
std::vector<std::string> describeWarnings(std::span<const Diagnostic> warnings);

}  // namespace quadshot
