#pragma once

#include "core/check/results.h"

namespace quadshot {

Json toJson(const CaseResult& result);
/// Pictures and costs are left out once they would take the file past what `report` reads.
Json toJson(const SuiteResult& suite);

CaseResult readCaseResult(const Source& source);
SuiteResult readSuiteResult(const Source& source);

}  // namespace quadshot
