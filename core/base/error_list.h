#pragma once

#include <vector>

#include "core/base/diagnostics.h"

namespace quadshot {

/// The errors of one file, gathered so that a run can report them all.
class ErrorList {
public:
    /// Keeps the error unless it repeats one. `nearby` stands in if it has no place of its own.
    void add(const InputError& error, const SourceLocation& nearby);
    /// Whether reading must end: a limit was passed, or there are too many errors.
    bool isClosed() const { return isClosed_; }
    void throwIfAny() const;

private:
    std::vector<Diagnostic> errors_;
    /// With repeats, which take time too.
    std::size_t failures_ = 0;
    bool isClosed_ = false;
};

}  // namespace quadshot
