#include "core/compare/compared_suite.h"

#include <algorithm>
#include <iterator>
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

    for (const auto& [file, earlierFile] : findEarlierFiles(filesOf(now), filesOf(before), versions)) {
        if (!before.contains(earlierFile)) searchEarlier({&earlierFile, 1});
        pairCases(now[file], before[earlierFile], compared.earlier);
    }
    for (const auto& [file, removed] : before) {
        for (const Case& each : removed) {
            // Another scene may have been renamed to its name.
            const std::string name = each.name + (compared.earlier.contains(each.name) ? " (removed)" : "");
            cases.push_back({.name = name, .file = each.file, .key = each.key});
            compared.earlier[name] = {Role::Removed, each};
        }
    }
    std::ranges::sort(cases, {}, &Case::name);
    return compared;
}

}  // namespace quadshot
