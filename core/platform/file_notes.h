#pragma once

#include <functional>
#include <set>
#include <string>

#include "core/platform/file_system.h"

namespace quadshot {

/// The files that made a difference to some reading, by real path. See ChangeWatch.
struct FileNotes {
    std::set<std::string> changed;
    std::set<std::string> unversioned;
    std::set<std::string> unfetched;

    bool hasChange() const { return !changed.empty(); }
    void add(const FileNotes& other);
};

// Whatever keeps the result of a reading for a later scene has to keep its notes too, and repeat them to that scene.
// If the files are not watched, there are no notes.

FileNotes takeNotes(const FileSystem& files, const std::function<void()>& read);
void repeatNotes(const FileSystem& files, const FileNotes& notes);

}  // namespace quadshot
