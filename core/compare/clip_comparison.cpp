#include "core/compare/clip_comparison.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/compare/tile_prints.h"
#include "core/image/encode.h"
#include "core/image/thumbnail.h"
#include "core/render/painter.h"

namespace quadshot {
namespace {

/// This is one version of a case, which goes through its frames in order.
class PlayedVersion {
public:
    PlayedVersion(const Case& which, Loader& loader, const ClipOptions& options)
        : options_(options), scene_(loader.load(which.file, which.flags, *which.config, toldAlready_)) {
        scene_.director.takesShortCuts = options.takesShortCuts;
    }

    std::shared_ptr<const Image> paint(int number) {
        const DrawList& list = listAt(number);
        return Painter(options_.backendFor(scene_), options_.takesShortCuts).paint(list);
    }

    const DrawList& listAt(int number) { return scene_.director.advanceTo(number).list; }
    const SceneDescription& description() const { return scene_.description; }

private:
    const ClipOptions& options_;
    Diagnostics toldAlready_;
    LoadedScene scene_;
};

/// Gives "frames 3 to 17, 20".
std::string describeFrames(const FrameNumbers& frames, std::size_t maxRuns) {
    std::vector<std::string> runs;
    auto first = frames.begin();
    while (first != frames.end() && runs.size() < maxRuns) {
        auto last = first;
        while (last + 1 != frames.end() && last[1] == *last + 1) ++last;
        runs.push_back(first == last ? std::to_string(*first) : fmt::format("{} to {}", *first, *last));
        first = last + 1;
    }
    if (first != frames.end()) runs.push_back(fmt::format("and {} more", frames.end() - first));
    return (frames.size() == 1 ? "frame " : "frames ") + joined(runs, ", ");
}

/// The largest difference breaks ties, as a fade changes the same pixels in each frame.
std::pair<std::size_t, int> amountOfChange(const Image& before, const Image& now) {
    if (before.size() != now.size()) return {std::max(before.size().area(), now.size().area()), 0};
    if (before == now) return {};
    const ImageDifference difference = compareImages(before, now);
    return {difference.pixels, difference.largest};
}

class ClipComparer {
public:
    ClipComparer(const Case& before, const Case& now, Versions& versions, const ClipOptions& options)
        : before_(before), now_(now), versions_(versions), options_(options) {}

    std::optional<ClipDifferences> run() {
        compareEachFrame();
        if (differing_.empty()) return std::nullopt;
        constexpr std::size_t maxRuns = 8;
        const std::string named = describeFrames(differing_, maxRuns);
        found_.line = fmt::format("while clips play, the picture differs in {}; in frame {}, {}", named, most_.frame,
                                  describePixels(*most_.old, *most_.image, {}));
        if (std::string whole = describeFrames(differing_, differing_.size()); whole != named)
            foldUnder(found_.line, {std::move(whole)}, found_.folded);
        found_.pictures = {fmt::format("frame {} of the clips", most_.frame), encodePng(*most_.old),
                           encodePng(*most_.image), encodePng(paintDifference(*most_.old, *most_.image))};
        if (options_.makesFilm) found_.film = makeFilm();
        return std::move(found_);
    }

private:
    struct ChangedFrame {
        int frame = 0;
        std::shared_ptr<const Image> old{};
        std::shared_ptr<const Image> image{};
        std::pair<std::size_t, int> amount{};
    };

    void compareEachFrame() {
        PlayedVersion before(before_, versions_.before, options_);
        PlayedVersion now(now_, versions_.now, options_);
        TileFingerprints fingerprints;
        const auto areDrawnAlike = [&](const DrawList& one, const DrawList& other) {
            const std::vector<Fingerprint> tiles = fingerprints.of(one);
            return !tiles.empty() && one.size == other.size && tiles == fingerprints.of(other);
        };
        for (int number = 0; number <= options_.lastFrame; ++number) {
            if (options_.takesShortCuts && areDrawnAlike(before.listAt(number), now.listAt(number))) continue;
            ChangedFrame each{number, before.paint(number), now.paint(number)};
            each.amount = amountOfChange(*each.old, *each.image);
            if (each.amount.first == 0) continue;
            differing_.push_back(number);
            if (!found_.beyondTolerance)
                found_.beyondTolerance = findBeyondTolerance(*each.old, *each.image, options_.tolerance, number);
            if (each.amount > most_.amount) most_ = std::move(each);
        }
    }

    /// They reach from a second before the first difference to a second after the last.
    std::set<int> framesOfFilm() const {
        constexpr int margin = 60;
        constexpr int maxSteps = 60;
        const int first = std::max(0, differing_.front() - margin);
        const int last = std::min(options_.lastFrame, differing_.back() + margin);
        const int step = std::max(2, (last - first + maxSteps - 1) / maxSteps);
        std::set<int> frames{most_.frame, last};
        for (int number = first; number < last; number += step) frames.insert(number);
        return frames;
    }

    /// A director cannot go back, so both versions are loaded again.
    Film makeFilm() const {
        constexpr std::size_t bytesPerVersion = 750'000;
        const std::set<int> frames = framesOfFilm();
        const ThumbnailLimits limits{.longestSide = 640, .bytes = bytesPerVersion / frames.size()};
        Film film{.mostChangedFrame = most_.frame};
        for (const int number : frames) film.stills.push_back({number, std::ranges::binary_search(differing_, number)});

        const auto shootAll = [&](const Case& which, Loader& loader, std::string Film::Still::*file) {
            PlayedVersion version(which, loader, options_);
            film.fps = version.description().playback.fps;
            film.size = version.description().size;
            std::shared_ptr<const Image> last;
            for (Film::Still& still : film.stills) {
                std::shared_ptr<const Image> image = version.paint(still.frame);
                if (!last || *last != *image) still.*file = encodeThumbnail(*image, limits);
                last = std::move(image);
            }
        };
        shootAll(before_, versions_.before, &Film::Still::expected);
        shootAll(now_, versions_.now, &Film::Still::actual);
        return film;
    }

    const Case& before_;
    const Case& now_;
    Versions& versions_;
    const ClipOptions& options_;
    FrameNumbers differing_;
    ChangedFrame most_;
    ClipDifferences found_;
};

}  // namespace

std::optional<ClipDifferences> compareClips(const Case& before, const Case& now, Versions& versions,
                                            const ClipOptions& options) {
    return ClipComparer(before, now, versions, options).run();
}

}  // namespace quadshot
