#include "core/compare/renames.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/platform/change_watch.h"

namespace quadshot {
namespace {

/// These are the sorted hashes of a file's lines. A long line counts as several, and indentation does not count.
using HashList = std::vector<std::uint64_t>;

HashList fingerprintOf(const FileSystem& files, const Path& file) {
    constexpr std::size_t longestPiece = 64;
    std::string bytes;
    files.readInto(file.string(), bytes, static_cast<std::size_t>(limits::fileBytes.max));
    HashList pieces;
    for (const std::string_view whole : split(bytes, '\n')) {
        const std::string_view line = trimmed(whole);
        // Any two files have their brackets in common.
        if (line.find_first_not_of("[]{},") == std::string_view::npos) continue;
        for (std::size_t at = 0; at < line.size(); at += longestPiece)
            pieces.push_back(stableHash(line.substr(at, longestPiece)));
    }
    std::ranges::sort(pieces);
    return pieces;
}

double similarityOf(const HashList& one, const HashList& other) {
    HashList common;
    std::ranges::set_intersection(one, other, std::back_inserter(common));
    return static_cast<double>(common.size()) /
           static_cast<double>(std::max<std::size_t>({one.size(), other.size(), 1}));
}

class RenameFinder {
public:
    RenameFinder(std::set<Path> now, std::set<Path> before, const Versions& versions)
        : now_(std::move(now)), before_(std::move(before)), versions_(versions) {}

    std::map<Path, Path> run() && {
        // A copy can have the identity too, and must not take the original's place.
        pairBy([](const Loader& loader, const Path& file) { return loader.identityOf(file) + '\n' + file.string(); });
        addFilesGoneFromElsewhere();
        pairBy([](const Loader& loader, const Path& file) { return loader.identityOf(file); });
        pairBy([](const Loader& /*loader*/, const Path& file) { return file.string(); });

        std::erase_if(now_, [&](const Path& file) { return !versions_.now.identityOf(file).empty(); });
        std::erase_if(before_, [&](const Path& file) { return !versions_.before.identityOf(file).empty(); });
        pairBy([](const Loader& loader, const Path& file) {
            std::string bytes;
            loader.files().readInto(file.string(), bytes, static_cast<std::size_t>(limits::fileBytes.max));
            return std::to_string(stableHash(bytes)) + file.extension().string();
        });
        pairBySimilarity();
        return std::move(pairs_);
    }

private:
    void pair(const Path& file, const Path& earlier) {
        pairs_[file] = earlier;
        now_.erase(file);
        before_.erase(earlier);
    }

    /// An empty key pairs nothing.
    void pairBy(const std::function<std::string(const Loader&, const Path&)>& keyOf) {
        if (now_.empty()) return;
        std::multimap<std::string, Path> free;
        for (const Path& file : before_) free.emplace(keyOf(versions_.before, file), file);
        free.erase("");
        if (free.empty()) return;
        for (const Path& file : std::set(now_)) {
            const auto found = free.find(keyOf(versions_.now, file));
            if (found != free.end()) pair(file, free.extract(found).mapped());
        }
    }

    void addFilesGoneFromElsewhere() {
        std::set<std::string> extensions;
        for (const Path& file : now_) extensions.insert(file.extension().string());
        for (const std::string& extension : extensions) {
            for (const Path& file : versions_.earlier->changedBelow("/", extension)) {
                if (versions_.earlier->exists(file) && !versions_.now.files().exists(file) &&
                    versions_.before.assets().isInsideRoot(file))
                    before_.insert(file);
            }
        }
    }

    /// As in git, this pairs files that are at least half the same, and only if there are not too many to try.
    void pairBySimilarity() {
        constexpr double minSimilarity = 0.5;
        constexpr std::size_t maxPairs = 250'000;
        if (now_.empty() || now_.size() * before_.size() > maxPairs) return;
        std::map<Path, HashList> earlier;
        for (const Path& file : before_) earlier.emplace(file, fingerprintOf(*versions_.earlier, file));
        std::vector<std::tuple<double, Path, Path>> candidates;
        for (const Path& file : now_) {
            const HashList own = fingerprintOf(versions_.now.files(), file);
            for (const auto& [other, fingerprint] : earlier) {
                const double similarity = other.extension() == file.extension() ? similarityOf(own, fingerprint) : 0;
                if (similarity >= minSimilarity) candidates.emplace_back(-similarity, file, other);
            }
        }
        std::ranges::sort(candidates);
        for (const auto& [rank, file, other] : candidates) {
            if (now_.contains(file) && before_.contains(other)) pair(file, other);
        }
    }

    std::set<Path> now_;
    std::set<Path> before_;
    const Versions& versions_;
    std::map<Path, Path> pairs_;
};

}  // namespace

Versions::Versions(std::shared_ptr<const EarlierFiles> files, const std::optional<Path>& assetRoot)
    : earlier(std::move(files)), before(assetRoot, earlier), now(assetRoot, std::make_shared<ChangeWatch>(earlier)) {}

std::map<Path, Path> findEarlierFiles(std::set<Path> now, std::set<Path> before, const Versions& versions) {
    return RenameFinder(std::move(now), std::move(before), versions).run();
}

}  // namespace quadshot
