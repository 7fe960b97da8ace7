#pragma once

#include "core/import/loader.h"
#include "core/platform/edited_files.h"
#include "core/record/recorder.h"

namespace quadshot::record {

/// Gives the files, with these in place of what they have.
std::shared_ptr<const EditedFiles> withContents(std::shared_ptr<const FileSystem> files,
                                                const std::map<Path, std::string>& contents);

/// Each step has a line of its own, so that a person can read it and git can show what changed.
std::string formatRecording(const Json& state);

/// Gives NAME.engine.png, or a numbered name if that file is there and is not the one that the recording was written
/// with.
Path freePictureFor(const Path& recording, const FileSystem& files);

enum class Saved : std::uint8_t { New, Changed, Unchanged };

/// Writes the recording and its images together, and removes those that its earlier version no longer needs.
/// It throws, and writes nothing, if that would replace a file that `record` did not write, or one that was edited
/// since. `drawn` is the draft as it was opened.
Saved saveRecording(Draft draft, const LoadedScene& drawn, const std::shared_ptr<const FileSystem>& files);

/// Tells whether the scene is a recording, and it and the files that it draws from are as they were when it was made.
/// Only then can the engine's picture and count be held against ours.
bool isCurrentRecording(const LoadedScene& scene, const FileSystem& files);

}  // namespace quadshot::record
