#pragma once

#include <map>
#include <memory>

#include "core/platform/file_system.h"
#include "core/record/dump.h"

namespace quadshot::record {

/// This is a recording that has not been written yet.
struct Draft {
    Path file;
    /// It has all but the part of "recorded" that says which files are ours.
    Json state;
    /// These are the images and fonts that go beside it, the engine's picture among them.
    std::map<Path, std::string> files;
};

/// Turns a dump into the state that shows the same screen. It warns if the build is older than the project.
Draft makeRecording(const Dump& dump, const Path& project, const Path& folder,
                    const std::shared_ptr<const FileSystem>& files, Diagnostics& diagnostics);

}  // namespace quadshot::record
