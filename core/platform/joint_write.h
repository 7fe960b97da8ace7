#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/source.h"

namespace quadshot {

struct FileChange {
    /// This is the real path.
    Path path;
    /// These are the bytes that were read. A new file has none.
    std::optional<std::string_view> before;
    std::string_view after;
};

/// Makes all of the changes, or throws an EnvironmentError and makes none. It waits for another run that is writing in
/// the same project. If it is killed, it leaves a journal for settleInterruptedWrite().
void writeTogether(std::span<const FileChange> changes);

/// Finishes a write that was killed in the project around `path`, or clears it away if no file has its change.
/// Returns a sentence for the user, which is empty if there was no such write.
std::string settleInterruptedWrite(const Path& path);

}  // namespace quadshot
