#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/base/json.h"

namespace quadshot {

/// This says what core/record/driver/main.js is to do.
struct DriverJob {
    /// This is the `Job` that the driver reads.
    Json settings;
    /// These are the driver's flags that have a path. A path on a command line reaches it in the form that its system
    /// knows.
    std::vector<std::pair<std::string, Path>> paths{};
};

/// Runs the driver to its end, and returns its exit code. It is an EnvironmentError if there is no Node.js.
int runDriver(const DriverJob& job);

/// Gives what follows the capture script in a console, and saves the dump.
std::string_view dumpSavingScript();

}  // namespace quadshot
