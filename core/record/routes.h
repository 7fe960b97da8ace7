#pragma once

#include "core/base/json.h"
#include "core/platform/file_system.h"

// The steps that lead to a screen of a running game. They are checked here, so that the driver can trust them.

namespace quadshot {

/// The moments of a file for --steps: [{"name", "steps"}].
Json readMoments(const FileSystem& files, const Path& file, Diagnostics& diagnostics);

struct RecordedRoutes {
    /// [{"name", "route"}], in the order of the names.
    Json routes = Json::Array();
    /// The recordings that do not say how they were reached.
    std::vector<std::string> withoutRoute{};
};

/// Of the recordings in `folder`. Other files there are passed over.
RecordedRoutes readRecordedRoutes(const FileSystem& files, const Path& folder, Diagnostics& diagnostics);

}  // namespace quadshot
