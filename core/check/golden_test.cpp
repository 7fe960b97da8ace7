#include "core/check/golden_test.h"

#include <algorithm>
#include <cstdint>
#include <limits>

#include <fmt/format.h>

#include "core/analysis/blank_frame.h"
#include "core/analysis/draw_changes.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/check/drawn_there.h"
#include "core/check/golden_fonts.h"
#include "core/check/known_skips.h"
#include "core/check/scene_references.h"
#include "core/check/stored_format.h"
#include "core/image/decode.h"
#include "core/image/encode.h"
#include "core/platform/disk.h"
#include "core/platform/output_file.h"
#include "core/render/painter.h"

namespace quadshot {
namespace {

void writeReadably(const Path& file, std::string_view bytes) {
    limits::fileBytes.check(bytes.size(), {file.string()});
    writeFileAtomically(file, bytes);
}

void warnIfAnyPicturePasses(const LoadedScene& scene, const Tolerance& tolerance) {
    const Size size = scene.description.size;
    const auto hidesAll = [&](const PixelBox& box) { return box.contains({0, 0, size.width, size.height}); };
    if (tolerance.levels < std::numeric_limits<std::uint8_t>::max() &&
        static_cast<std::size_t>(tolerance.maxPixels) < size.area() && std::ranges::none_of(tolerance.ignore, hidesAll))
        return;
    scene.reportsTo.warn(Warning::LoosenedBudget, {scene.description.file}, "the tolerance lets any picture pass");
}

/// This is one frame, and its golden.
class FrameTest {
public:
    FrameTest(const LoadedScene& scene, GoldenPaths paths, const Image& actual, const Statistics& statistics,
              CaseResult& result)
        : scene_(scene), paths_(std::move(paths)), actual_(actual), statistics_(statistics), result_(result) {}

    void test(const Tolerance& tolerance, const std::string& renderer) {
        const std::size_t before = result_.findings.size();
        std::optional<Json> record;
        if (std::filesystem::exists(paths_.statistics)) record = readRecord();
        const bool hasPicture = std::filesystem::exists(paths_.picture);
        if (!hasPicture || !record) fail({"no golden " + (hasPicture ? paths_.statistics : paths_.picture).string()});
        if (!hasPicture) keepPictures({}, {});
        if (auto finding = hasPicture ? comparePicture(tolerance) : std::nullopt) {
            const std::string& madeBy = record ? (*record)["renderer"].text() : renderer;
            if (madeBy != renderer && !madeBy.empty())
                finding->details.push_back("the golden was made by another renderer, " + madeBy + "; this is " +
                                           renderer);
            fail(std::move(*finding));
        }
        if (record) compareStatistics(*record);
        if (record) failOnUnrecordedReferences(*record, scene_, result_);
        hasFailed_ = result_.findings.size() > before;
        if (hasFailed_ && record)
            std::ranges::copy(describeFontChanges((*record)["fonts"], scene_.description),
                              std::back_inserter(result_.findings[before].details));
    }

    bool hasFailed() const { return hasFailed_; }

    /// Writes only the files that would fail. Each is renamed into place, so a kill leaves it whole.
    void update(const Tolerance& tolerance, const std::string& renderer, const Case& which) {
        const auto passes = [](const Path& file, const auto& check) {
            try {
                // Reading a missing file would list its folder, for a hint that nobody sees.
                return Disk().exists(file) && check();
            } catch (const InputError&) {
                return false;
            }
        };
        // Later runs draw with the kind of back end that is recorded, so a change of kind always takes a new picture.
        const std::string recorded = paths_.renderer();
        const bool keepsKind = recorded.empty() || kindOfRenderer(recorded) == kindOfRenderer(renderer);
        const bool pictureMatches = keepsKind && passes(paths_.picture, [&] { return !comparePicture(tolerance); });
        // A picture that stays keeps the renderer and the fonts that made it.
        std::string madeBy = renderer;
        Json fonts;
        const bool recordMatches = passes(paths_.statistics, [&] {
            const Json record = readRecord();
            if (pictureMatches && record.has("renderer")) madeBy = record["renderer"].text();
            fonts = pictureMatches && record.has("fonts") ? record["fonts"] : recordFonts(scene_.description);
            // The golden of an editor's scene gains the list, as no new break fails without it.
            const bool hasSameReferences = record.has(brokenReferencesKey) ? toText(record[brokenReferencesKey]) ==
                                                                                 toText(recordBrokenReferences(scene_))
                                                                           : !scene_.document;
            return hasSameReferences && statisticChanges(record).empty() &&
                   toText(record["fonts"].items()) == toText(fonts) && record["renderer"].text() == madeBy &&
                   (which.identity.empty() || record[GoldenFiles::identityKey].text() == which.identity);
        });
        result_.pictures.clear();
        if (!pictureMatches) writeReadably(paths_.picture, encodePng(actual_));
        if (fonts.isNull()) fonts = recordFonts(scene_.description);
        if (!recordMatches) writeReadably(paths_.statistics, toText(makeRecord(madeBy, fonts, which)));
        if (!pictureMatches || !recordMatches) result_.verdict = std::max(result_.verdict, Verdict::Updated);
    }

private:
    void fail(Finding finding) {
        if (statistics_.frame != 0) finding.message.insert(0, fmt::format("frame {}: ", statistics_.frame));
        finding.location = {scene_.description.file, changedAt_.value_or(scene_.description.root->writtenAt)};
        result_.add(Verdict::Failed, std::move(finding));
    }

    Json makeRecord(const std::string& renderer, const Json& fonts, const Case& which) const {
        Json frame = statistics_.toJson();
        frame.set("draws", recordDraws(describeDraws(scene_, NodesNamed::First)));
        Json record = describeScene(scene_);
        record.set("version", storedFormat);
        record.set(skipCausesKey, Json::arrayOf(scene_.skipped, causeOf)).set("scene", which.key);
        record.set(brokenReferencesKey, recordBrokenReferences(scene_));
        if (!which.identity.empty()) record.set(GoldenFiles::identityKey, which.identity);
        return record.set(GoldenFiles::signatureKey, GoldenFiles::signature)
            .set("renderer", renderer)
            .set("fonts", fonts)
            .set("frames", Json::Array{frame});
    }

    Json readRecord() const {
        Json record = readStoredFile(readFile(paths_.statistics), StoredKind::Golden);
        Diagnostics discarded;
        ParseContext context{paths_.statistics.string(), discarded};
        Fields fields(Value(record, context, ""));
        const Fields frame(fields.need("frames").tuple(1, 1, "a list of one frame")[0]);
        return record;
    }

    void keepPictures(std::string expected, std::string difference,
                      std::vector<std::vector<std::string>> drawnThere = {}) {
        constexpr std::size_t maxFramesShown = 8;
        if (result_.pictures.size() < maxFramesShown)
            result_.pictures.push_back({paths_.picture.string(), std::move(expected), encodePng(actual_),
                                        std::move(difference), std::move(drawnThere)});
    }

    std::optional<Finding> comparePicture(const Tolerance& tolerance) {
        Source golden = readFile(paths_.picture);
        const Image expected = decodeImage(golden);
        if (expected.size() != actual_.size()) {
            keepPictures(std::move(golden.bytes), {});
            return Finding{fmt::format("the frame is {} x {}, but its golden is {} x {}", actual_.size().width,
                                       actual_.size().height, expected.size().width, expected.size().height)};
        }
        const ImageDifference difference = compareImages(expected, actual_, tolerance);
        if (difference.within(tolerance)) return std::nullopt;
        const Image painted = paintDifference(expected, actual_, tolerance);
        const NodesByCluster clusters = findDrawnThere(painted, scene_);
        const auto drawnOn = std::ranges::find_if(clusters, [](const auto& nodes) { return !nodes.empty(); });
        if (drawnOn != clusters.end())
            changedAt_ = scene_.director.stage().tree[drawnOn->front()].description->writtenAt;
        std::vector<std::vector<std::string>> names = nameDrawnThere(clusters, scene_);
        Finding finding{describe(difference, tolerance)};
        addDrawnThere(names, finding);
        keepPictures(std::move(golden.bytes), encodePng(painted), std::move(names));
        return finding;
    }

    /// Only what the record contains is compared, so that a new statistic fails no stored golden.
    std::vector<std::string> statisticChanges(const Json& record) const {
        std::vector<std::string> changes;
        const auto compare = [&](const std::string& name, const Json& stored) {
            const std::optional<double> now = statistics_.value(name);
            if (now && *now != stored.number(-1))
                changes.push_back(fmt::format("{} {} -> {}", name, stored.number(), *now));
        };
        const Json& frame = record["frames"].at(0);
        for (const Json::Member& member : frame.members()) compare(member.key, member.value);
        for (const Json::Member& member : frame["breaks"].members()) compare("breaks." + member.key, member.value);
        if (const auto change = describeSkipChange(record, scene_.skipped)) changes.push_back(*change);
        return changes;
    }

    void compareStatistics(const Json& record) {
        constexpr std::size_t maxLines = 10;
        const Json& frame = record["frames"].at(0);
        if (frame.has("drawCalls") && result_.measures.empty())
            result_.measures.push_back(
                {"drawCalls", static_cast<double>(statistics_.drawCalls), frame["drawCalls"].number(), "golden"});
        const std::vector<std::string> changes = statisticChanges(record);
        if (changes.empty()) return;
        const std::vector<DrawInfo> draws = describeDraws(scene_, NodesNamed::First);
        if (!changedAt_) changedAt_ = locateDrawChange(frame["draws"], draws, scene_);
        fail(Finding{"the statistics changed: " + joined(changes, ", "),
                     {},
                     describeDrawChanges(frame["draws"], draws, SIZE_MAX)}
                 .withDetailsUpTo(maxLines));
    }

    const LoadedScene& scene_;
    GoldenPaths paths_;
    const Image& actual_;
    const Statistics& statistics_;
    CaseResult& result_;
    /// This is the place in the file of the node that most likely changed.
    std::optional<TextPosition> changedAt_;
    bool hasFailed_ = false;
};

}  // namespace

std::string describe(const ImageDifference& difference, const Tolerance& tolerance) {
    const PixelBox& box = difference.box;
    const std::string allowed = tolerance.levels > 0 || tolerance.maxPixels > 0
                                    ? fmt::format(" (tolerance {}, {} allowed)", tolerance.levels, tolerance.maxPixels)
                                    : "";
    return fmt::format("{} {}{}, by up to {}, in [{}, {}, {}, {}]", counted(difference.pixels, "pixel"),
                       difference.pixels == 1 ? "differs" : "differ", allowed,
                       counted(static_cast<std::size_t>(difference.largest), "level"), box.x0, box.y0, box.width(),
                       box.height());
}

void testAgainstGoldens(LoadedScene& scene, const Case& which, const GoldenFiles& files, BackendChooser& backends,
                        const GoldenOptions& options, CaseResult& result) {
    Settings defaults;
    defaults.golden = options.defaults;
    Settings settings = scene.settings;
    settings.fillFrom(defaults);
    const Tolerance tolerance = settings.golden.toleranceFor(scene.description.size);
    warnIfAnyPicturePasses(scene, tolerance);
    std::optional<Painter> painter;
    FrameCounter counter(scene.director.takesShortCuts);
    for (const int number : *which.goldenFrames) {
        const Frame& frame = scene.director.advanceTo(scene.frameOfGolden(number));
        const Statistics statistics = counter.count(frame);
        const GoldenPaths paths = files.pathsOf(which, number);
        const GoldenPaths stored = files.formerPathsOf(which, number).value_or(paths);
        Backend& backend = backends.choose({settings.backend, stored.renderer()});
        const std::string renderer = backend.renderer();
        const bool isLast = number == which.goldenFrames->back();
        const std::shared_ptr<const Image> image =
            Painter::keptFor(backend, scene.director.takesShortCuts, painter).paint(frame.list, isLast);
        result.drawCalls = std::max(result.drawCalls, statistics.drawCalls);
        if (isLast) warnIfBlank(scene, image.get());
        if (options.update) {
            FrameTest(scene, paths, *image, statistics, result).update(tolerance, renderer, which);
            files.removeFormer(which, number);
            continue;
        }
        FrameTest test(scene, stored, *image, statistics, result);
        // It is set first, as a golden that cannot be read throws, and the same command fixes that.
        const std::string before = std::exchange(result.accept, options.accept);
        test.test(tolerance, renderer);
        if (!test.hasFailed()) result.accept = before;
    }
    const auto budget = scene.settings.budget.caps.find("drawCalls");
    if (budget != scene.settings.budget.caps.end())
        result.measures.push_back({"drawCalls", static_cast<double>(result.drawCalls), budget->second.max, "budget"});
}

}  // namespace quadshot
