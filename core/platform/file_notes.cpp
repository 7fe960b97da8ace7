#include "core/platform/file_notes.h"

#include "core/platform/change_watch.h"

namespace quadshot {

void FileNotes::add(const FileNotes& other) {
    changed.insert(other.changed.begin(), other.changed.end());
    unversioned.insert(other.unversioned.begin(), other.unversioned.end());
    unfetched.insert(other.unfetched.begin(), other.unfetched.end());
}

FileNotes takeNotes(const FileSystem& files, const std::function<void()>& read) {
    FileNotes notes;
    const ChangeWatch* watch = files.watch();
    if (watch == nullptr) {
        read();
        return notes;
    }
    try {
        watch->noteInto(&notes, read);
    } catch (...) {
        watch->note(notes);  // a changed file may be why it failed
        throw;
    }
    watch->note(notes);
    return notes;
}

void repeatNotes(const FileSystem& files, const FileNotes& notes) {
    if (const ChangeWatch* watch = files.watch()) watch->note(notes);
}

}  // namespace quadshot
