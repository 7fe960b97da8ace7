#include "cli/other_version.h"

#include <map>
#include <set>

#include "cli/console.h"
#include "core/base/text.h"
#include "core/compare/earlier_version.h"
#include "core/compare/outline_changes.h"

namespace quadshot::cli {
namespace {

std::optional<Versions> openVersions(const Options& options, const Loader& loader) {
    const FileSystem& files = loader.files();
    const bool namesFile = files.exists(options.against) ? !files.isFolder(options.against)
                                                         : loader.findImporter(options.against) != nullptr;
    if (namesFile) return std::nullopt;
    Diagnostics diagnostics;
    Versions versions(openEarlierVersion(options.against, options.paths, diagnostics), options.assetRoot);
    for (const Diagnostic& warning : diagnostics.takeNew()) printDiagnostic(warning);
    return versions;
}

Path findEarlierFile(const Options& options, const Versions& versions) {
    const Path file = versions.now.files().entryPath(options.paths[0]);
    const std::map<Path, Path> found =
        findEarlierFiles({file}, versions.earlier->exists(file) ? std::set{file} : std::set<Path>{}, versions);
    if (found.empty())
        throw InputError(inQuotes(options.paths[0].string()) + " is not in " + options.against +
                         ", under this name or another");
    return versions.now.files().fromWorkingFolder(found.begin()->second);
}

/// A Creator scene would skip such a file's nodes, and the others would name the wrong command.
void refuseUnfetchedFiles(const Path& file, const Options& options, Versions& versions) {
    try {
        versions.before.readFilesOf(file, options.flags);
    } catch (const InputError&) {
        // Opening the scene reports it.
    }
    const std::set<std::string> unfetched = versions.earlier->takeUnfetched();
    if (!unfetched.empty())
        throw InputError({versions.now.files().fromWorkingFolder(*unfetched.begin()).string()},
                         versions.earlier->describeUnfetched(*unfetched.begin()));
}

Path fileOfOtherVersion(const Options& options, std::optional<Versions>& versions) {
    if (!versions) return options.against;
    Path file = findEarlierFile(options, *versions);
    refuseUnfetchedFiles(file, options, *versions);
    return file;
}

}  // namespace

OtherVersion::OtherVersion(const Options& options, Loader& loader)
    : ownLoader_(loader),
      versions_(openVersions(options, loader)),
      scene_(fileOfOtherVersion(options, versions_), options, loader_) {}

std::vector<std::string> OtherVersion::describeEdits(const LoadedScene& now) {
    return describeSceneChanges(*scene_, loader_, now, ownLoader_).lines;
}

}  // namespace quadshot::cli
