#include "core/compare/compared_suite.h"

#include <algorithm>
#include <iterator>
#include <memory>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

namespace quadshot {
namespace {

using CasesByFile = std::map<Path, std::vector<Case>>;
using Role = ComparedSuite::Earlier::Role;

std::vector<Path> existingIn(const FileSystem& files, std::span<const Path> paths) {
    std::vector<Path> existing;
    std::ranges::copy_if(paths, std::back_inserter(existing), [&](const Path& path) { return files.exists(path); });
    return existing;
}

std::string_view suffixOf(const Case& which) {
    return std::string_view(which.name).substr(which.file.string().size());
}

std::set<Path> filesOf(const CasesByFile& cases) {
    std::set<Path> files;
    for (const auto& [file, its] : cases) files.insert(file);
    return files;
}

/// Takes out of `before` the cases that it pairs.
void pairCases(const std::vector<Case>& now, std::vector<Case>& before,
               std::map<std::string, ComparedSuite::Earlier>& earlier) {
    if (before.empty()) return;
    const Case first = before[0];
    // A scene that cannot be read has one case, whatever its sizes and languages would be.
    if (now[0].error || first.error) {
        for (const Case& each : now) earlier[each.name] = {Role::SameCase, first};
        before.clear();
        return;
    }
    std::map<std::string, Case, std::less<>> bySuffix;
    for (const Case& each : std::exchange(before, {})) bySuffix.emplace(suffixOf(each), each);
    for (const Case& each : now) {
        const auto found = bySuffix.extract(std::string(suffixOf(each)));
        earlier[each.name] = {found ? Role::SameCase : Role::SameScene, found ? found.mapped() : first};
    }
    for (auto& [suffix, each] : bySuffix) before.push_back(std::move(each));
}

}  // namespace

ComparedSuite ComparedSuite::find(std::span<const Path> paths, const Settings& flags, Versions& versions,
                                  std::optional<double> timeLimit) {
    for (const Path& path : paths) {
        if (!versions.now.files().exists(path) && !versions.earlier->exists(path))
            versions.now.files().requireFile(path);
    }
    ComparedSuite compared{Suite::find(existingIn(versions.now.files(), paths), flags, versions.now, timeLimit), {}};
    std::vector<Case>& cases = compared.suite.cases;
    std::erase_if(cases, [&](const Case& each) { return versions.earlier->isOwnCopy(each.entryPath); });

    CasesByFile now;
    for (const Case& each : cases) {
        if (compared.suite.unaffected.contains(each.entryPath.string())) continue;
        now[each.entryPath].push_back(each);
        compared.earlier[each.name] = {};
    }
    CasesByFile before;
    const auto searchEarlier = [&](std::span<const Path> places) {
        for (Case& each : Suite::find(places, flags, versions.before, timeLimit, compared.suite.unaffected).cases) {
            if (!versions.earlier->isOwnCopy(each.entryPath)) before[each.entryPath].push_back(std::move(each));
        }
    };
    searchEarlier(existingIn(*versions.earlier, paths));

    std::set<Path> files = filesOf(now);
    for (const Path& file : compared.suite.excluded) {
        if (!compared.suite.unaffected.contains(file.string()) && !versions.earlier->isOwnCopy(file))
            files.insert(file);
    }
    std::map<Path, Case> remaining;
    for (const auto& [file, earlierFile] : findEarlierFiles(files, filesOf(before), versions)) {
        const bool isExcluded = !now.contains(file);
        if (!before.contains(earlierFile) && !isExcluded) searchEarlier({&earlierFile, 1});
        // A scene that this very change excludes is compared once more, or that would hide what became of it.
        if (isExcluded && before.contains(earlierFile)) {
            now[file] = Suite::casesOfExcluded(file, flags, versions.now, timeLimit);
            cases.insert(cases.end(), now[file].begin(), now[file].end());
        }
        if (now[file].empty()) continue;
        pairCases(now[file], before[earlierFile], compared.earlier);
        remaining.emplace(earlierFile, now[file][0]);
    }
    for (const auto& [file, removed] : before) {
        for (const Case& each : removed) {
            // Another scene may have been renamed to its name.
            const std::string name = each.name + (compared.earlier.contains(each.name) ? " (removed)" : "");
            cases.push_back({.name = name, .file = each.file, .key = each.key});
            compared.earlier[name] = {Role::Removed, each};
            if (remaining.contains(file)) compared.earlier[name].remaining = remaining.at(file);
        }
    }
    const auto takeFolder = [&](const std::shared_ptr<const Config>& config) {
        if (config && config->isWritten) compared.settingsFolders.insert(config->folder);
    };
    for (const auto& [folder, config] : compared.suite.folders) takeFolder(config);
    for (const Case& each : cases) takeFolder(each.config);
    for (const auto& [name, each] : compared.earlier) takeFolder(each.which.config);
    std::ranges::sort(cases, {}, &Case::name);
    return compared;
}

}  // namespace quadshot
