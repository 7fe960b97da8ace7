#include "core/fix/auto_atlases.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <type_traits>
#include <utility>
#include <variant>

#include <fmt/core.h>

#include "core/base/byte_units.h"
#include "core/base/text.h"
#include "core/scene/effect/effect.h"
#include "core/ui/document.h"

namespace quadshot {
namespace {

/// WebGL promises no larger texture than the last.
constexpr std::array atlasPageSides{256, 512, 1024, 2048};
/// An atlas must save a draw call for each such rise in the screen whose textures it adds most to.
constexpr double bytesWorthADrawCall = 512.0 * 1024;
/// However much it saves, it may add only this much to a screen, or else that share of the heaviest screen.
constexpr double allowedAtlasRise = 4.0 * 1024 * 1024;
constexpr double allowedAtlasShare = 0.25;

ImageUse findImageUse(const LoadedScene& scene, const FileSystem& files) {
    ImageUse use;
    std::map<const Texture*, Path> images;
    for (const auto& [texture, source] : scene.description.imageSources) {
        const Path& image = images[texture] = files.realPath(source.file);
        use.bytes[image] = static_cast<double>(texture->bytes());
    }
    Reasons textureAlone;
    textureAlone.add(Reason::Texture);
    const std::vector<Draw>& draws = scene.director.frame().list.draws;
    for (std::size_t i = 1; i < draws.size(); ++i) {
        const auto from = images.find(draws[i - 1].material->texture);
        const auto to = images.find(draws[i].material->texture);
        if (draws[i].reasons == textureAlone && from != images.end() && to != images.end())
            ++use.changes[{from->second, to->second}];
    }
    return use;
}

/// A mesh has coordinates of its own, and so may any effect, whether or not we can run it.
bool readsOwnCoordinates(const ui::Component& component) {
    const auto* sprite = std::get_if<ui::Sprite>(&component);
    if (sprite != nullptr && sprite->type == ui::Sprite::Type::Mesh) return true;
    const auto hasEffect = [](const auto& each) {
        if constexpr (std::is_base_of_v<ui::Renderable, std::decay_t<decltype(each)>>) {
            const auto& material = each.material;
            return material.problem ||
                   (material.asset && material.asset->effect && material.asset->effect->file != Effect::builtinSprite);
        }
        return false;
    };
    return std::visit(hasEffect, component);
}

void noteImagesOf(const ui::Component& component, ScreenSurvey& survey) {
    const auto note = [&](const auto& reference) {
        if (reference.asset && reference.asset->image && !reference.asset->image->file.empty())
            survey.shadedImages.insert(reference.asset->image->file);
    };
    if (const auto* sprite = std::get_if<ui::Sprite>(&component)) note(sprite->frame);
    if (const auto* label = std::get_if<ui::Label>(&component)) note(label->font);
    if (const auto* particles = std::get_if<ui::ParticleSystem>(&component)) note(particles->frame);
    if (const auto* button = std::get_if<ui::Button>(&component)) {
        note(button->normalFrame);
        note(button->disabledFrame);
    }
}

void noteClips(const ui::Node& node, ScreenSurvey& survey) {
    for (const ui::Component& component : node.components) {
        const auto* animation = std::get_if<ui::Animation>(&component);
        if (animation == nullptr) continue;
        for (const auto& clip : animation->clips) {
            if (clip.name) survey.shadedClips.insert(clip.name->uuid);
        }
    }
}

/// Inactive nodes count too, and so does each clip that could give such a node another frame.
void noteShadedImages(const ui::Document& document, ScreenSurvey& survey) {
    std::set<NodeId> above;
    for (NodeId id = 0; id < document.size(); ++id) {
        if (std::ranges::none_of(document[id].components, readsOwnCoordinates)) continue;
        for (const ui::Component& component : document[id].components) noteImagesOf(component, survey);
        for (NodeId each = id; each != noNode && above.insert(each).second; each = document[each].parent)
            noteClips(document[each], survey);
    }
}

/// These are atlases, with what they are worth in draw calls once their memory is paid for.
struct AtlasChoice {
    std::vector<AtlasCandidate> atlases;
    double worth = 0;

    void add(AtlasChoice more) {
        std::ranges::move(more.atlases, std::back_inserter(atlases));
        worth += more.worth;
    }
};

class AtlasChooser {
public:
    AtlasChooser(AtlasFolders& folders, std::span<const ImageUse> uses) : folders_(folders) {
        for (std::size_t screen = 0; screen < uses.size(); ++screen) {
            double total = 0;
            for (const auto& [image, bytes] : uses[screen].bytes) {
                total += bytes;
                shown_[image].bytesByScreen.emplace_back(screen, bytes);
            }
            allowedRise_ = std::max(allowedRise_, total * allowedAtlasShare);
            for (const auto& [images, count] : uses[screen].changes)
                shown_[images.first].changesTo[images.second] += count;
        }
        for (const auto& [image, shown] : shown_) {
            for (const auto& [next, count] : shown.changesTo) noteFoldersOver(image, next);
        }
    }

    /// Chooses one atlas for the whole folder, or those of its inner folders and one for the rest, whichever is worth
    /// more.
    AtlasChoice choose(const Path& folder) {
        AtlasChoice apart;
        for (const Path& inner : innerFolders_[folder]) apart.add(choose(inner));
        std::vector<Path> taken;
        for (const AtlasCandidate& atlas : apart.atlases) taken.push_back(atlas.file.parent_path());
        if (!taken.empty()) apart.add(bestFor(folder, taken));
        AtlasChoice whole = bestFor(folder, {});
        if (whole.worth <= apart.worth) return apart;
        whole.atlases.front().otherwise = std::move(apart.atlases);
        return whole;
    }

private:
    /// This says how all screens use one image. A plan has few of a project's images, so it is judged from these.
    struct ShownImage {
        std::vector<std::pair<std::size_t, double>> bytesByScreen;
        std::map<Path, int> changesTo;
    };

    const ShownImage& shownAs(const Path& image) const {
        static const ShownImage unused;
        const auto found = shown_.find(image);
        return found != shown_.end() ? found->second : unused;
    }

    void noteFoldersOver(const Path& one, const Path& other) {
        for (Path folder = one.parent_path(); folder != folders_.root() && isInside(folder, folders_.root());
             folder = folder.parent_path()) {
            if (isInside(other, folder)) innerFolders_[folder.parent_path()].insert(folder);
        }
    }

    AtlasChoice bestFor(const Path& folder, std::span<const Path> taken) {
        AtlasChoice best;
        for (const int side : atlasPageSides) {
            std::optional<AtlasPlan> plan;
            try {
                plan = folders_.plan(folder, taken, side);
            } catch (const LimitError&) {
                // The folder has more frames than one atlas may, so its inner folders get their own.
            }
            if (!plan) break;
            const double rise = largestRise(*plan);
            const int saved = drawCallsSaved(*plan);
            const double worth = saved - std::max(rise, 0.0) / bytesWorthADrawCall;
            if (rise <= allowedRise_ && worth > best.worth) best = {{candidateOf(std::move(*plan), rise)}, worth};
        }
        return best;
    }

    int drawCallsSaved(const AtlasPlan& plan) const {
        int saved = 0;
        for (const auto& [image, pages] : plan.pagesOf) {
            if (pages.size() != 1) continue;
            for (const auto& [next, count] : shownAs(image).changesTo) {
                const auto to = plan.pagesOf.find(next);
                if (to != plan.pagesOf.end() && to->second == pages) saved += count;
            }
        }
        return saved;
    }

    static double bytesOfPages(const std::set<std::shared_ptr<const PackedPage>>& pages) {
        double bytes = 0;
        for (const auto& page : pages) bytes += static_cast<double>(page->size.area() * sizeof(Color));
        return bytes;
    }

    /// A screen that shows one image of a page loads all of the page.
    double largestRise(const AtlasPlan& plan) const {
        struct Load {
            std::set<std::shared_ptr<const PackedPage>> pages;
            double freed = 0;
        };
        std::map<std::size_t, Load> screens;
        for (const auto& [image, pages] : plan.pagesOf) {
            for (const auto& [screen, bytes] : shownAs(image).bytesByScreen) {
                Load& load = screens[screen];
                load.pages.insert(pages.begin(), pages.end());
                load.freed += bytes;
            }
        }
        std::optional<double> largest;
        for (const auto& [screen, load] : screens) {
            const double rise = bytesOfPages(load.pages) - load.freed;
            largest = std::max(largest.value_or(rise), rise);
        }
        return largest.value_or(0);
    }

    static AtlasCandidate candidateOf(AtlasPlan plan, double rise) {
        std::vector<Path> images;
        std::set<std::shared_ptr<const PackedPage>> pages;
        for (const auto& [image, own] : plan.pagesOf) {
            images.push_back(image);
            pages.insert(own.begin(), own.end());
        }
        std::string words =
            fmt::format("pack {} into {} of {}, which adds {} to a screen's textures", counted(images.size(), "image"),
                        counted(pages.size(), "page"), inByteUnits(bytesOfPages(pages)),
                        rise > 0 ? "at most " + inByteUnits(rise) : "nothing");
        std::vector<std::string> leftOut;
        for (const Path& image : plan.leftOut) leftOut.push_back(inQuotes(image.filename().string()));
        if (!leftOut.empty()) words += ", and turn off Packable to leave out " + joined(leftOut, ", ");
        return {std::move(plan.file), std::move(plan.splices), std::move(images), std::move(words)};
    }

    AtlasFolders& folders_;
    std::map<Path, ShownImage> shown_;
    /// It has only the folders that hold both images of some change of texture.
    std::map<Path, std::set<Path>> innerFolders_;
    double allowedRise_ = allowedAtlasRise;
};

}  // namespace

void ScreenSurvey::keepShadedImagesOut(const Path& file, AtlasFolders& folders) const {
    // Nothing is known of how a screen that does not open draws its images.
    if (!opens) folders.keepOutAllIn(file);
    for (const Path& image : shadedImages) folders.keepOut(image);
    for (const std::string& clip : shadedClips) folders.keepOutAllInAsset(clip);
}

/// Where no platform is set, it counts as a mini-game does, since the dynamic atlas hides the changes of texture.
ScreenSurvey surveyScreen(const Path& file, Settings flags, Loader& loader) {
    try {
        Diagnostics discarded;
        flags.platform = loader.settingsFor(file, flags, discarded).platform.value_or(Platform::Minigame);
        LoadedScene scene = loader.load(file, flags, discarded);
        scene.director.advanceTo(scene.frames().back());
        ScreenSurvey survey{findImageUse(scene, loader.files())};
        if (scene.document) noteShadedImages(*scene.document, survey);
        return survey;
    } catch (const InputError&) {
        return {.opens = false};
    }
}

std::vector<AtlasCandidate> chooseAutoAtlases(std::span<const ImageUse> uses, AtlasFolders& folders) {
    return AtlasChooser(folders, uses).choose(folders.root()).atlases;
}

}  // namespace quadshot
