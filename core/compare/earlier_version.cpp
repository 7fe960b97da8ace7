#include "core/compare/earlier_version.h"

#include <optional>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/compare/base_commit.h"
#include "core/compare/git_revision.h"
#include "core/compare/other_folder.h"

namespace quadshot {
namespace {

/// Gives the working folder's repository, unless the scenes are somewhere else.
Repository findRepository(const std::string& name, std::span<const Path> paths) {
    const Disk disk;
    Path start = disk.realPath(paths[0]);
    while (!disk.isFolder(start)) start = start.parent_path();
    std::string refusal;
    for (const Path& folder : {Path("."), start}) {
        try {
            Repository repository = Repository::around(folder);
            if (folder == start || isInside(start, repository.top())) return repository;
        } catch (const InputError& error) {
            refusal = error.what();
        }
    }
    if (name.empty()) throw InputError(fmt::format("REF is required outside a git repository ({})", refusal));
    throw InputError(fmt::format("{} is no folder, and there is no git repository to find it in as a revision ({})",
                                 inQuotes(name), refusal));
}

bool isRevisionToo(const std::string& folder, std::span<const Path> paths) {
    if (folder.starts_with('.') || folder.starts_with('/')) return false;
    try {
        return findRepository(folder, paths).findCommit(folder).has_value();
    } catch (const std::runtime_error&) {
        return false;  // Comparing two folders needs neither git nor a repository.
    }
}

}  // namespace

std::string nameDefaultBranch(std::span<const Path> paths) {
    return findDefaultBranch(findRepository("", paths));
}

std::shared_ptr<const EarlierFiles> openEarlierVersion(const std::string& name, std::span<const Path> paths,
                                                       Diagnostics& diagnostics) {
    const Disk disk;
    if (disk.isFolder(name) && !isRevisionToo(name, paths)) return std::make_shared<OtherFolder>(name, paths);

    const Repository repository = findRepository(name, paths);
    for (const Path& path : paths) {
        if (!isInside(disk.realPath(path), repository.top()))
            throw InputError(fmt::format("{} is outside the repository {}", inQuotes(path.string()),
                                         inQuotes(repository.top().string())));
    }
    const BaseCommit base = RevisionName(name).findBase(repository, diagnostics);
    const auto revision = std::make_shared<GitRevision>(repository, base.hash, base.name);
    for (const auto& [submodule, message] : revision->unfetchedSubmodules()) {
        for (const Path& path : paths) {
            const Path real = disk.realPath(path);
            if (isInside(submodule, real) || isInside(real, submodule)) throw InputError(message);
        }
    }
    for (const Path& submodule : revision->unseenSubmodules()) {
        diagnostics.warn(Warning::NotCompared, {disk.fromWorkingFolder(submodule).string()},
                         "this submodule has changed, but is not checked out; run `git submodule update --init`");
    }
    return revision;
}

}  // namespace quadshot
