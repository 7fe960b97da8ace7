#include "core/report/studio_pairs.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"

namespace quadshot {
namespace {

/// It counts the folders that two paths share at their ends, and then those at their starts.
using FolderLikeness = std::pair<std::ptrdiff_t, std::ptrdiff_t>;

FolderLikeness likenessOfFolders(std::string_view one, std::string_view other) {
    const std::vector<std::string_view> a = split(one.substr(0, one.rfind('/') + 1), '/');
    const std::vector<std::string_view> b = split(other.substr(0, other.rfind('/') + 1), '/');
    return {std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin(),
            std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin()};
}

/// Gives null if several are as near.
const CaseResult* nearestNamesake(const CaseResult& result, std::span<const CaseResult* const> others) {
    const CaseResult* nearest = nullptr;
    FolderLikeness best{-1, -1};
    for (const CaseResult* other : others) {
        const FolderLikeness likeness = likenessOfFolders(result.file, other->file);
        if (likeness >= best) nearest = likeness > best ? other : nullptr;
        best = std::max(best, likeness);
    }
    return nearest;
}

}  // namespace

std::map<const CaseResult*, const CaseResult*> findStudioSources(std::span<const CaseResult> cases) {
    struct Namesakes {
        std::vector<const CaseResult*> published;
        std::vector<const CaseResult*> sources;
    };
    std::map<std::string, Namesakes> byName;
    for (const CaseResult& result : cases) {
        const std::string& file = result.file;
        const bool isSource = file.ends_with(".csd");
        if (!isSource && !file.ends_with(".csb")) continue;
        // The key is the file's name without its last letter, and then the case's suffix.
        const std::string name = file.substr(file.rfind('/') + 1);
        Namesakes& namesakes =
            byName[name.substr(0, name.size() - 1) + result.name.substr(std::min(file.size(), result.name.size()))];
        (isSource ? namesakes.sources : namesakes.published).push_back(&result);
    }
    std::map<const CaseResult*, const CaseResult*> sources;
    for (const auto& [name, namesakes] : byName) {
        for (const CaseResult* published : namesakes.published) {
            const CaseResult* source = nearestNamesake(*published, namesakes.sources);
            if (source != nullptr && nearestNamesake(*source, namesakes.published) == published)
                sources[published] = source;
        }
    }
    return sources;
}

}  // namespace quadshot
