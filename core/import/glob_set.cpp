#include "core/import/glob_set.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"

namespace quadshot {
namespace {

/// What lies between the wildcards. A path that fits the pattern contains each of them.
std::vector<std::string_view> plainRunsOf(std::string_view glob) {
    std::vector<std::string_view> runs;
    while (!glob.empty()) {
        const std::size_t length = std::min(glob.find_first_of("*?"), glob.size());
        if (length > 0) runs.push_back(glob.substr(0, length));
        const std::size_t wildcard = glob.starts_with("**/") ? 3 : glob.starts_with("**") ? 2 : 1;
        glob.remove_prefix(length > 0 ? length : wildcard);
    }
    return runs;
}

}  // namespace

GlobSet::GlobSet(std::vector<std::string> globs) : globs_(std::move(globs)) {
    std::map<std::string_view, std::size_t> uses;
    for (const std::string& glob : globs_) {
        for (const std::string_view run : plainRunsOf(glob)) ++uses[run];
    }
    const auto isRarer = [&](std::string_view a, std::string_view b) {
        return uses[a] != uses[b] ? uses[a] < uses[b] : a.size() > b.size();
    };
    for (std::size_t i = 0; i < globs_.size(); ++i) {
        const std::vector<std::string_view> runs = plainRunsOf(globs_[i]);
        const std::string_view rarest = runs.empty() ? std::string_view() : std::ranges::min(runs, isRarer);
        byRun_[std::string(rarest)].push_back(i);
        runLengths_.insert(rarest.size());
    }
}

std::set<std::size_t> GlobSet::candidatesFor(std::string_view path) const {
    std::set<std::string_view> runs;
    std::set<std::size_t> candidates;
    for (const std::size_t length : runLengths_) {
        for (std::size_t start = 0; start + length <= path.size(); ++start) {
            const auto found = byRun_.find(path.substr(start, length));
            if (found == byRun_.end() || runs.contains(found->first)) continue;
            runs.insert(found->first);
            candidates.insert(found->second.begin(), found->second.end());
        }
    }
    return candidates;
}

std::vector<std::size_t> GlobSet::matching(std::string_view path) const {
    std::vector<std::size_t> indices;
    for (const std::size_t i : candidatesFor(path)) {
        const std::string& glob = globs_[i];
        if (matchesGlob(glob, path) || (!glob.ends_with('*') && matchesGlob(glob + "/**", path))) indices.push_back(i);
    }
    return indices;
}

}  // namespace quadshot
