#pragma once

#include "cli/options.h"

namespace quadshot::cli {

/// For `record --from`, this turns a dump into a recording, writes it, and compares it with what the engine drew.
ExitCode recordFromDump(const Options& options, const Path& project, const Path& folder);

}  // namespace quadshot::cli
