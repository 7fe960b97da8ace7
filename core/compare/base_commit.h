#pragma once

#include <string>

#include "core/base/diagnostics.h"
#include "core/compare/git.h"

namespace quadshot {

/// This is the commit that a comparison starts from.
struct BaseCommit {
    std::string hash;
    /// This is the user's own word if that names the commit, and else the hash.
    std::string name;
};

/// This is a revision as users write it: `main`, `main..`, `main...` or `main...HEAD`.
class RevisionName {
public:
    explicit RevisionName(const std::string& text);

    /// If the repository lacks it, the InputError says what to run.
    BaseCommit findBase(const Repository& repository, Diagnostics& diagnostics) const;

private:
    std::string text_;
    std::string revision_;
    std::string dots_;
    std::string end_;
};

/// Finds the branch that work is merged into. If nothing says which that is, the InputError asks for it.
std::string findDefaultBranch(const Repository& repository);

}  // namespace quadshot
