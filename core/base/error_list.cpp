#include "core/base/error_list.h"

#include <algorithm>

namespace quadshot {

void ErrorList::add(const InputError& error, const SourceLocation& nearby) {
    constexpr std::size_t maxErrors = 50;
    constexpr std::size_t maxFailures = 1000;
    if (isClosed_) return;
    Diagnostic found = error.diagnostic();
    if (found.location.file.empty()) found.location = nearby;
    // A template's error comes again for each node that uses it.
    const bool repeats = std::ranges::any_of(errors_, [&](const Diagnostic& old) {
        return old.message == found.message && old.location.file == found.location.file &&
               old.location.position == found.location.position;
    });
    const bool followsOn = !errors_.empty() && dynamic_cast<const FollowOnError*>(&error) != nullptr;
    const bool isNew = !repeats && !followsOn;
    ++failures_;
    if ((isNew && errors_.size() == maxErrors) || failures_ > maxFailures) {
        errors_.push_back({Severity::Error, {nearby.file}, "too many errors; the rest of the file is not read"});
        isClosed_ = true;
        return;
    }
    if (isNew) errors_.push_back(std::move(found));
    isClosed_ = dynamic_cast<const LimitError*>(&error) != nullptr;
}

void ErrorList::throwIfAny() const {
    if (!errors_.empty()) throw InputError(errors_);
}

}  // namespace quadshot
