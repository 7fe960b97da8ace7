#pragma once

#include "core/report/suite_reports.h"

namespace quadshot::cli {

/// Whether it is the file of GitHub Actions that all commands of a step add their Markdown to.
bool isStepSummary(const Path& file);

/// The working folder, from GITHUB_WORKSPACE. Empty if that is not set.
std::string folderInWorkspace();

/// Annotations whose files are named from GITHUB_WORKSPACE, as GitHub expects.
std::string annotateInWorkspace(const SuiteResult& suite);

}  // namespace quadshot::cli
