#include "core/compare/base_commit.h"

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <optional>
#include <vector>

#include <fmt/format.h>

#include "core/base/text.h"

namespace quadshot {

RevisionName::RevisionName(const std::string& text) : text_(text), revision_(text.substr(0, text.find(".."))) {
    const std::string rest = text.substr(revision_.size());
    dots_ = rest.substr(0, rest.starts_with("...") ? 3 : 2);
    end_ = rest.substr(dots_.size());
}

BaseCommit RevisionName::findBase(const Repository& repository, Diagnostics& diagnostics) const {
    if (revision_.empty() || (!end_.empty() && dots_ + end_ != "...HEAD")) {
        throw InputError("no revision or folder " + inQuotes(text_) +
                         "; name one revision, as it is always compared with the files on the disk");
    }
    const std::optional<std::string> tip = repository.findCommit(revision_);
    if (!tip) throw InputError(repository.explainMissing(dots_ == "..." ? text_ : revision_));
    if (dots_ == "..") return {*tip, revision_};
    if (const auto point = repository.findBranchPoint(*tip)) return {*point, point == tip ? revision_ : *point};
    if (dots_ == "...") throw InputError(repository.explainMissing(text_));

    const char* cause = repository.isShallow() ? "this shallow clone cannot tell where HEAD left {0}, so {0} itself is "
                                                 "used; `git fetch --unshallow` gets the history"
                                               : "HEAD shares no history with {0}, so {0} itself is used";
    diagnostics.note(Warning::NotCompared, {}, fmt::format(fmt::runtime(cause), inQuotes(revision_)));
    return {*tip, revision_};
}

std::string findDefaultBranch(const Repository& repository) {
    using Branch = Repository::Branch;
    const std::vector<Branch> branches = repository.listBranches();
    const std::string configured = repository.setting("init.defaultBranch");
    const auto isCalled = [](const Branch& branch, const std::string& name) {
        return branch.name == (branch.isRemote ? "origin/" : "") + name;
    };
    const auto isUsual = [&](const Branch& branch) { return isCalled(branch, "main") || isCalled(branch, "master"); };
    // The first rule that fits exactly one branch decides.
    const std::initializer_list<std::function<bool(const Branch&)>> rules{
        [](const Branch& branch) { return branch.isRemote && branch.name == "origin/HEAD"; },
        [](const Branch& branch) { return branch.isRemote && !branch.target.empty(); },
        [&](const Branch& branch) { return branch.isRemote && isUsual(branch); },
        [&](const Branch& branch) { return !branch.isRemote && isUsual(branch); },
        [&](const Branch& branch) { return !branch.isRemote && branch.name == configured; },
        [&](const Branch& branch) {
            // A clone of one branch may lack the default one, and comparing a branch with itself would pass anything.
            const bool isAlone = std::ranges::none_of(branches, &Branch::isRemote);
            return isAlone && std::ranges::none_of(branches, isUsual) && (!branch.isCheckedOut || branches.size() == 1);
        }};
    for (const auto& fits : rules) {
        if (std::ranges::count_if(branches, fits) != 1) continue;
        const Branch& found = *std::ranges::find_if(branches, fits);
        return found.target.empty() ? found.name : found.target;
    }
    throw InputError(
        "cannot tell which branch is the default one; name it, as in `quadshot compare main`, or run `git remote "
        "set-head origin --auto`");
}

}  // namespace quadshot
