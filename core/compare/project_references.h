#pragma once

#include "core/check/results.h"
#include "core/check/suite.h"
#include "core/import/loader.h"

namespace quadshot {

/// Fails for each reference in the suite's projects that is broken now and was not before, whoever holds it.
/// The failure goes to the case of the file that holds it, or else to the cases that lead to that file, or else to the
/// suite as a whole.
void failOnNewlyBrokenInProjects(const Suite& suite, Loader& before, Loader& now, SuiteResult& results);

}  // namespace quadshot
