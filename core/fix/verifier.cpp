#include "core/fix/verifier.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "core/analysis/advice.h"
#include "core/analysis/footprint.h"
#include "core/check/clip_frames.h"
#include "core/scene/nodes/creator_label/creator_label.h"

namespace quadshot {
namespace {

struct ComparedFrames {
    std::set<int> counted;
    std::set<int> painted;
};

ComparedFrames framesToCompare(const Case& which, const LoadedScene& scene, Scrutiny scrutiny) {
    const FrameNumbers shown = scene.frames();
    ComparedFrames frames{{}, {shown.begin(), shown.end()}};
    for (const int number : *which.goldenFrames) frames.painted.insert(scene.frameOfGolden(number));
    const FrameNumbers ofClips = framesOfClips(scene);
    constexpr std::size_t samples = 3;
    const std::size_t step = scrutiny.paintsWholeClips ? 1 : ofClips.size() / samples + 1;
    for (std::size_t i = step / 2; i < ofClips.size(); i += step) frames.painted.insert(ofClips[i]);
    frames.counted = frames.painted;
    frames.counted.insert(ofClips.begin(), ofClips.end());
    return frames;
}

/// Where no platform is set, the game may be built for any.
void countOnOtherPlatforms(const Case& which, const LoadedScene& scene, const std::set<int>& frames, Loader& loader,
                           std::vector<std::size_t>& drawCalls) {
    if (scene.description.platform.empty() || scene.settings.platform) return;
    for (const Platform platform : {Platform::Native, Platform::Minigame}) {
        Settings flags = which.flags;
        flags.platform = platform;
        Diagnostics discarded;
        LoadedScene other = loader.load(which.file, flags, discarded);
        for (const int number : frames) drawCalls.push_back(other.director.advanceTo(number).list.draws.size());
    }
}

struct LabelBox {
    bool isChar = false;
    /// Its rows count from the top.
    PixelBox box{};
};

std::map<std::string, LabelBox> findLabelBoxes(const LoadedScene& scene, int height) {
    std::map<std::string, LabelBox> labels;
    const DrawList& list = scene.director.frame().list;
    forEachFootprint(list, [&](const Draw& draw, const Footprint& footprint) {
        for (const Command* command : list.commandsOf(draw)) {
            const auto* props = scene.director.stage().tree[command->node].description->as<CreatorLabelProps>();
            if (props == nullptr) continue;
            LabelBox& label = labels[scene.paths().of(command->node)];
            label.isChar = props->cache == CreatorLabelProps::Cache::Char;
            footprint.forEachOutline(*command, [&](std::span<const Vec2> corners) {
                for (const Vec2 corner : corners) {
                    const int x = static_cast<int>(std::floor(corner.x));
                    const int y = height - 1 - static_cast<int>(std::floor(corner.y));
                    label.box = label.box.unite({x, y, x + 1, y + 1});
                }
            });
        }
    });
    return labels;
}

/// Letters that are set one by one reach a little further. Beyond that, a text has moved or grown.
PixelBox withSlack(const PixelBox& box) {
    constexpr int share = 10;
    const int down = box.height() / share + 1;
    const int across = std::max(box.width(), 2 * box.height()) / share + 1;
    return {box.x0 - across, box.y0 - down, box.x1 + across, box.y1 + down};
}

std::vector<PixelBox> boxesOfCharChanges(const LoadedScene& before, const LoadedScene& after, int height) {
    std::vector<PixelBox> boxes;
    const std::map<std::string, LabelBox> earlier = findLabelBoxes(before, height);
    for (const auto& [path, label] : findLabelBoxes(after, height)) {
        const auto was = earlier.find(path);
        if (was != earlier.end() && was->second.isChar != label.isChar)
            boxes.push_back(label.box.unite(was->second.box).intersect(withSlack(was->second.box)));
    }
    return boxes;
}

bool drawsUnseen(const ui::Node& node, const ui::Renderable& renderer) {
    const ui::MaterialAsset* material = renderer.material.asset.get();
    return renderer.material.problem ||
           (material != nullptr && material->effect && !material->effect->drawsAsSprite()) ||
           std::ranges::count(node.problems, Warning::Skipped, &ui::Problem::kind) > 0;
}

/// Inactive nodes count too, as a script may show them.
bool changesImageOfUnseen(const LoadedScene& scene, const EditedFiles& files) {
    const auto isChanged = [&](const auto& shown) {
        return shown.asset && shown.asset->image &&
               files.edited().contains(files.realPath(shown.asset->image->file.string() + ".meta"));
    };
    for (NodeId id = 0; scene.document && id < scene.document->size(); ++id) {
        const ui::Node& node = (*scene.document)[id];
        for (const ui::Component& component : node.components) {
            const auto* sprite = std::get_if<ui::Sprite>(&component);
            const auto* label = std::get_if<ui::Label>(&component);
            if (sprite != nullptr && drawsUnseen(node, *sprite) && isChanged(sprite->frame)) return true;
            if (label != nullptr && drawsUnseen(node, *label) && isChanged(label->font)) return true;
        }
    }
    return false;
}

/// No edit changes an image or a font, so all versions of a project share them.
std::shared_ptr<AssetStore> mediaOf(const AssetStore& earlier, const std::optional<Path>& assetRoot) {
    return earlier.media ? earlier.media : std::make_shared<AssetStore>(assetRoot, earlier.sharedFiles());
}

Fingerprint fingerprintIn(const EditedFiles& files, const Path& file) {
    const auto found = files.edited().find(file);
    if (found == files.edited().end()) return 0;
    return combined(fingerprintOf(file.string()), fingerprintOf(found->second.text.after()));
}

Fingerprint keyOf(std::size_t index, Fingerprint version, Scrutiny scrutiny) {
    return combined(combined(version, index),
                    (scrutiny.paintsWholeClips ? 2U : 0U) + (scrutiny.allowsCharLabels ? 1U : 0U));
}

}  // namespace

bool isKeptFile(Path file, const Config& config) {
    if (file.extension() == ".meta") file.replace_extension();
    return !config.fix.keptFiles.matching(file.lexically_relative(config.folder).string()).empty();
}

EditedProject::EditedProject(std::shared_ptr<const EditedFiles> edited, const std::optional<Path>& assetRoot,
                             const AssetStore& earlier, std::span<const Path> changed)
    : files(std::move(edited)), loader(assetRoot, files) {
    inheritUnchanged(loader.store(), earlier, changed);
    loader.store().media = mediaOf(earlier, assetRoot);
    loader.beforeBuilding = [media = loader.store().media](const SceneDescription& /*scene*/) {
        constexpr std::size_t imageBytesKept = 32 << 20;
        media->trim(imageBytesKept);
    };
    loader.decodeImagesOnLoad();
    loader.keepLastDocument();
}

EditVerifier::EditVerifier(const ProjectScreens& screens, const AssetStore& opened, std::optional<Path> assetRoot,
                           Backend& backend)
    : screens_(screens),
      assetRoot_(std::move(assetRoot)),
      original_(std::make_shared<EditedFiles>(opened.sharedFiles()), assetRoot_, opened),
      current_(std::make_unique<EditedProject>(original_.files, assetRoot_, original_.loader.assets())),
      comparer_(backend) {}

std::unique_ptr<EditedProject> EditVerifier::open(std::shared_ptr<const EditedFiles> files) {
    const std::vector<Path> changed = changedBetween(*current_->files, *files);
    return std::make_unique<EditedProject>(std::move(files), assetRoot_, current_->loader.assets(), changed);
}

Fingerprint EditVerifier::versionOf(std::size_t index) const {
    const auto kept = compared_.find(index);
    return kept != compared_.end() ? kept->second.version : 0;
}

std::map<std::size_t, Fingerprint> EditVerifier::versionsUnder(const EditedFiles& files) const {
    std::map<std::size_t, Fingerprint> versions;
    for (const Path& file : changedBetween(*current_->files, files)) {
        // A sum does not depend on the order in which the edits were kept.
        const Fingerprint change = fingerprintIn(files, file) - fingerprintIn(*current_->files, file);
        for (const std::size_t index : screens_.reachedBy(file, files))
            versions.try_emplace(index, versionOf(index)).first->second += change;
    }
    return versions;
}

std::vector<std::size_t> EditVerifier::inOrderOfAsking(const std::map<std::size_t, Fingerprint>& versions) const {
    std::vector<std::size_t> order = screens_.fileByFile();
    std::erase_if(order, [&](std::size_t index) { return !versions.contains(index); });
    std::stable_partition(order.begin(), order.end(), [&](std::size_t index) { return refusers_.contains(index); });
    return order;
}

void EditVerifier::remember(std::size_t index, Scrutiny scrutiny, const ScreenComparison& seen) {
    constexpr std::size_t maxCounts = 1 << 20;
    constexpr std::size_t countsOfAnEntry = 32;
    countsSeen_ += countsOfAnEntry + seen.drawCalls.size();
    if (countsSeen_ > maxCounts) {
        seen_.clear();
        countsSeen_ = 0;
    }
    seen_[keyOf(index, seen.version, scrutiny)] = seen;
}

void EditVerifier::comparePictures(const LoadedScene& before, const LoadedScene& after, Scrutiny scrutiny,
                                   ScreenComparison& found) {
    const DrawList& was = before.director.frame().list;
    const DrawList& list = after.director.frame().list;
    const ImageDifference difference = comparer_.compare(was, list);
    if (difference.largest > found.difference.largest) found.difference = difference;
    found.movesPicture = difference.largest > unnoticedLevels;
    if (!found.movesPicture || !scrutiny.allowsCharLabels || was.size != list.size) return;
    const std::vector<PixelBox> labels = boxesOfCharChanges(before, after, list.size.height);
    found.movesPicture = labels.empty() || comparer_.compareOutside(was, list, labels).largest > unnoticedLevels;
}

ScreenComparison EditVerifier::compare(std::size_t index, EditedProject& edited, Scrutiny scrutiny, bool stopsAtHarm) {
    const Case& which = screens_.all()[index].which;
    Diagnostics discarded;
    LoadedScene before = original_.loader.load(which.file, which.flags, discarded);
    LoadedScene after = edited.loader.load(which.file, which.flags, discarded);
    ScreenComparison found{.hasUnseenEffect = after.skipped.size() > before.skipped.size() ||
                                              changesImageOfUnseen(before, *edited.files)};
    const ComparedFrames frames = framesToCompare(which, before, scrutiny);
    constexpr std::size_t framesPaintedAtOnce = 8;
    found.awaitsPainting = scrutiny.needsSaving && frames.painted.size() > framesPaintedAtOnce;
    const bool needsOriginal = !found.awaitsPainting || !originalDrawCalls_.contains(index);
    std::vector<std::size_t> drawCallsBefore;
    for (const int number : frames.counted) {
        if (needsOriginal) drawCallsBefore.push_back(before.director.advanceTo(number).list.draws.size());
        found.drawCalls.push_back(after.director.advanceTo(number).list.draws.size());
        if (frames.painted.contains(number) && !found.awaitsPainting && !found.movesPicture)
            comparePictures(before, after, scrutiny, found);
        if (stopsAtHarm && (found.hasUnseenEffect || found.movesPicture)) return found;
    }
    countOnOtherPlatforms(which, before, frames.counted, edited.loader, found.drawCalls);
    if (!originalDrawCalls_.contains(index)) {
        countOnOtherPlatforms(which, before, frames.counted, original_.loader, drawCallsBefore);
        originalDrawCalls_[index] = std::move(drawCallsBefore);
    }
    found.gainsDrawCalls = !std::ranges::equal(found.drawCalls, originalDrawCalls_.at(index), std::less_equal{});
    return found;
}

const std::vector<std::size_t>& EditVerifier::drawCallsNow(std::size_t index) {
    const auto kept = compared_.find(index);
    return kept != compared_.end() ? kept->second.drawCalls : originalDrawCalls_.at(index);
}

bool EditVerifier::keepsPictures(std::size_t index, Scrutiny scrutiny, VerifiedEdits& edits) {
    ScreenComparison& seen = edits.screens.at(index);
    if (!std::exchange(seen.awaitsPainting, false)) return true;
    const Case& which = screens_.all()[index].which;
    Diagnostics discarded;
    try {
        LoadedScene before = original_.loader.load(which.file, which.flags, discarded);
        LoadedScene after = edits.project->loader.load(which.file, which.flags, discarded);
        for (const int number : framesToCompare(which, before, scrutiny).painted) {
            before.director.advanceTo(number);
            after.director.advanceTo(number);
            comparePictures(before, after, scrutiny, seen);
            if (seen.movesPicture) break;
        }
    } catch (const InputError&) {
        return false;
    }
    remember(index, scrutiny, seen);
    return !seen.movesPicture;
}

bool EditVerifier::isHarmless(std::size_t index, Fingerprint version, Scrutiny scrutiny, VerifiedEdits& edits) {
    ScreenComparison seen;
    if (const auto known = seen_.find(keyOf(index, version, scrutiny)); known != seen_.end()) {
        seen = known->second;
    } else {
        try {
            seen = compare(index, *edits.project, scrutiny, true);
        } catch (const InputError&) {
            return false;  // A screen that does not open cannot vouch for the edits.
        }
        seen.version = version;
        remember(index, scrutiny, seen);
    }
    if (seen.hasUnseenEffect || seen.movesPicture) return false;
    const std::vector<std::size_t>& now = drawCallsNow(index);
    for (std::size_t i = 0; i < now.size(); ++i) {
        if (seen.drawCalls[i] > now[i]) return false;
        edits.saving += now[i] - seen.drawCalls[i];
    }
    edits.screens[index] = std::move(seen);
    return true;
}

std::optional<VerifiedEdits> EditVerifier::verify(std::shared_ptr<const EditedFiles> files, Scrutiny scrutiny) {
    const std::vector<Path> changed = changedBetween(*current_->files, *files);
    const std::map<std::size_t, Fingerprint> versions = versionsUnder(*files);
    const std::vector<std::size_t> reached = inOrderOfAsking(versions);
    consulted_.insert(reached.begin(), reached.end());
    for (const std::size_t index : reached) {
        const Case& which = screens_.all()[index].which;
        if (which.error ||
            std::ranges::any_of(changed, [&](const Path& file) { return isKeptFile(file, *which.config); }))
            return std::nullopt;
    }
    VerifiedEdits edits{open(std::move(files))};
    const auto allPass = [&](const auto& passes) {
        const auto refuser = std::ranges::find_if_not(reached, passes);
        if (refuser != reached.end()) refusers_.insert(*refuser);
        return refuser == reached.end();
    };
    if (!allPass([&](std::size_t index) { return isHarmless(index, versions.at(index), scrutiny, edits); }) ||
        (scrutiny.needsSaving && edits.saving == 0) ||
        !allPass([&](std::size_t index) { return keepsPictures(index, scrutiny, edits); }))
        return std::nullopt;
    return edits;
}

VerifiedEdits EditVerifier::measure(std::shared_ptr<const EditedFiles> files) {
    const std::map<std::size_t, Fingerprint> versions = versionsUnder(*files);
    VerifiedEdits edits{open(std::move(files))};
    for (const std::size_t index : inOrderOfAsking(versions)) {
        if (screens_.all()[index].which.error) continue;
        edits.screens[index] = compare(index, *edits.project, {.paintsWholeClips = true}, false);
        edits.screens[index].version = versions.at(index);
    }
    return edits;
}

void EditVerifier::keep(VerifiedEdits edits) {
    current_ = std::move(edits.project);
    for (auto& [index, seen] : edits.screens) compared_[index] = std::move(seen);
}

}  // namespace quadshot
