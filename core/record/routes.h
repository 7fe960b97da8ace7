#pragma once

#include "core/base/json.h"
#include "core/platform/file_system.h"

// A route has the steps that lead to a screen of a running game. They are checked here, so that the driver can trust
// them.

namespace quadshot {

/// Reads the moments of a file for --steps: [{"name", "steps"}].
Json readMoments(const FileSystem& files, const Path& file, Diagnostics& diagnostics);

struct RecordedRoutes {
    /// It is a list of {"name", "route"}, in the order of the names.
    Json routes = Json::Array();
    /// These are the recordings that do not say how they were reached.
    std::vector<std::string> withoutRoute{};
};

/// Reads the routes of the recordings in `folder`. Other files there are passed over.
RecordedRoutes readRecordedRoutes(const FileSystem& files, const Path& folder, Diagnostics& diagnostics);

}  // namespace quadshot
