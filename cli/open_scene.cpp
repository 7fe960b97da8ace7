#include "cli/open_scene.h"

#include <algorithm>
#include <cmath>
#include <exception>
#include <functional>
#include <future>
#include <memory>
#include <utility>
#include <vector>

#include "cli/console.h"
#include "core/analysis/blank_frame.h"
#include "core/base/text.h"
#include "core/image/parallel_bitmaps.h"
#include "core/platform/background.h"
#include "core/platform/system_fonts.h"
#include "core/scene/damage_check.h"

namespace quadshot::cli {
namespace {

struct DamagedImage : std::exception {};

/// While it lives, the loader decodes a scene's images on all cores once it knows them, and not one by one as it meets
/// them. By then it cannot skip the nodes of a damaged one, so it throws DamagedImage.
class DecodingTogether {
public:
    explicit DecodingTogether(Loader& loader) : loader_(loader), beforeBuilding_(loader.beforeBuilding) {
        loader.store().decodesOnLoad = false;
        loader.beforeBuilding = [this](const SceneDescription& scene) {
            if (beforeBuilding_) beforeBuilding_(scene);
            decode(scene);
        };
    }
    DecodingTogether(const DecodingTogether&) = delete;
    DecodingTogether& operator=(const DecodingTogether&) = delete;
    ~DecodingTogether() {
        loader_.store().decodesOnLoad = true;
        loader_.beforeBuilding = std::move(beforeBuilding_);
    }

private:
    void decode(const SceneDescription& scene) {
        std::vector<std::shared_ptr<const Bitmap>> owners;
        std::vector<const Texture*> images;
        for (const Texture& texture : scene.textures) {
            if (texture.origin == Texture::Origin::Image && texture.bitmap) images.push_back(&texture);
        }
        // A large one that came last would leave the other cores idle.
        std::ranges::stable_sort(images, std::greater(), [](const Texture* image) { return image->size.area(); });
        std::vector<const Bitmap*> bitmaps;
        bitmaps.reserve(images.size());
        for (const Texture* image : images)
            bitmaps.push_back(owners.emplace_back(bitmapToCheck(*image, scene, loader_.assets())).get());
        try {
            makeOnAllCores(bitmaps);
        } catch (const InputError&) {
            throw DamagedImage();
        }
        for (const auto& [texture, source] : scene.imageSources) loader_.store().soundImages->insert(source.file);
    }

    Loader& loader_;
    std::function<void(const SceneDescription&)> beforeBuilding_;
};

LoadedScene loadScene(const Path& file, const Options& options, Loader& loader, Diagnostics& diagnostics) {
    // Most of an editor's scenes have a text in an installed font, and few of ours do.
    const bool mayNeedFonts = lowerCase(file.extension().string()) != ".json";
    const std::future<void> listing = mayNeedFonts ? inBackground(listSystemFonts) : std::future<void>();
    if (loader.assets().decodesOnLoad) {
        try {
            const DecodingTogether together(loader);
            return loader.load(file, options.flags, diagnostics);
        } catch (const DamagedImage&) {
            diagnostics = Diagnostics(options.strict);
        }
    }
    return loader.load(file, options.flags, diagnostics);
}

}  // namespace

OpenScene::OpenScene(const Path& file, const Options& options, Loader& loader)
    : options_(options), diagnostics_(options.strict), scene_(load(file, loader)) {
    scene_.director.takesShortCuts = options.takesShortCuts;
    printWarnings();
}

LoadedScene OpenScene::load(const Path& file, Loader& loader) {
    try {
        return loadScene(file, options_, loader, diagnostics_);
    } catch (const InputError&) {
        // A misspelt key often explains the error that follows it.
        for (const Diagnostic& warning : diagnostics_.takeNew()) printDiagnostic(warning);
        throw;
    }
}

void OpenScene::printWarnings() {
    std::vector<Diagnostic> errors;
    for (const Diagnostic& warning : diagnostics_.takeNew()) {
        if (warning.severity == Severity::Error) {
            errors.push_back(warning);
        } else {
            printDiagnostic(warning);
            printed_.push_back(warning);
        }
    }
    if (!errors.empty()) throw InputError(errors);
}

const Frame& OpenScene::advanceTo(int number) {
    const Frame& frame = scene_.director.advanceTo(number);
    printWarnings();
    return frame;
}

void OpenScene::warnIfBlank(const Image* picture) {
    if (scene_.director.frame().number != lastFrame_) return;
    quadshot::warnIfBlank(scene_, picture);
    printWarnings();
}

Json OpenScene::timings(std::initializer_list<std::pair<const char*, double>> moreSeconds) {
    Json stages;
    if (!options_.timings) return stages;
    const auto add = [&](const char* stage, double seconds) { stages.set(stage, std::round(seconds * 1e6) / 1e3); };
    const Frame& frame = scene_.director.frame();
    add("load", std::exchange(loadTime_, 0));
    add("tick", frame.tickTime);
    add("visit", frame.visitTime);
    add("batch", frame.batchTime);
    for (const auto& [stage, seconds] : moreSeconds) add(stage, seconds);
    return stages;
}

SceneFiles filesOfScene(const Options& options, const Loader& loader) {
    return {.scene = options.paths[0],
            .flags = options.flags,
            .assetRoot = options.assetRoot,
            .files = std::make_shared<EditedFiles>(options.files),
            .decodesImages = loader.assets().decodesOnLoad,
            .opened = &loader.assets(),
            .soundImages = loader.assets().soundImages};
}

}  // namespace quadshot::cli
