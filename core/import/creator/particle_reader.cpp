#include "core/import/creator/particle_reader.h"

#include <algorithm>
#include <array>

#include "core/assets/optional_file.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/nodes/creator_particles/creator_particles.h"

namespace quadshot::creator {
namespace {

/// The editor's own plist, in Creator 2 and 3. A component that uses it is saved with its values.
constexpr std::array<std::string_view, 2> builtinPlists{"b2687ac4-099e-403c-a192-ff477686f4f5",
                                                        "86f25d5c-9de5-454f-a5f9-ee16603e6701"};
constexpr std::string_view builtinParticleArt = "atom";

ParticleConfig readOwnValues(const SavedObject& saved) {
    ParticleConfig config = creatorParticleDefaults();
    config.maxParticles = std::max(saved.take("totalParticles", "totalParticles").integer(config.maxParticles), 0);
    saved.read("duration", config.duration);
    saved.read("emissionRate", config.emissionRate);
    config.emissionRate = std::max(config.emissionRate, 0.F);
    for (const auto& [name, member] : creatorParticleSpreads) {
        saved.read(name, (config.*member).base);
        (config.*member).variance = toFloat(saved[std::string(name) + "Var"], (config.*member).variance);
    }
    const auto readColors = [&](std::array<Spread, 4>& channels, const std::string& name) {
        const ColorSpread usual = ColorSpread::of(channels);
        channels =
            ColorSpread{toColor(saved[name], usual.base), toColor(saved[name + "Var"], usual.variance)}.channels();
    };
    readColors(config.startColor, "startColor");
    readColors(config.endColor, "endColor");
    saved.read("sourcePos", config.sourcePosition);
    saved.read("posVar", config.positionVariance);
    saved.read("gravity", config.gravity);
    config.radiusMode = saved["emitterMode"].integer() == 1;
    saved.read("rotationIsDir", config.rotationIsDirection);
    saved.readEnum("positionType", config.positionType, ParticleConfig::PositionType::Grouped);
    return config;
}

/// As ParticleSystem._initWithDictionary takes it.
ParticleConfig asCreatorReadsIt(ParticleConfig config) {
    config.sourcePosition = {};
    config.yFlip = 1;
    config.emissionRate = std::clamp(config.emissionRate, 0.F, static_cast<float>(limits::magnitude.max));
    config.startColor = ColorSpread::of(config.startColor).channels();
    config.endColor = ColorSpread::of(config.endColor).channels();
    return config;
}

class ParticleReader {
public:
    ParticleReader(const ComponentSource& in, ui::ParticleSystem& particles)
        : saved_(in.saved), assets_(in.assets), particles_(particles), config_(readOwnValues(in.saved)) {
        particles.frame = in.frame("spriteFrame", "frame");
    }

    void read() && {
        const bool isCustom = saved_["custom"].boolean();
        if (isCustom && !particles_.frame.isSet()) takeOldTexture();
        const Json& file = saved_.take("file", "file");
        const std::string& uuid = file["__uuid__"].text();
        if (std::ranges::count(builtinPlists, uuid) > 0 && assets_.index().find(uuid) == nullptr) {
            if (!particles_.frame.isSet()) takeBuiltinArt();
        } else if (!uuid.empty() && !(isCustom && particles_.frame.isSet())) {
            readPlist(uuid, isCustom);
        }
        if (particles_.frame.problem && !particles_.frame.problem->at.file)
            particles_.frame.problem->at = saved_.positionOf(file);
        particles_.config = std::make_shared<ParticleConfig>(std::move(config_));
    }

private:
    /// Creator 1 names a texture rather than a frame.
    void takeOldTexture() {
        if (const Asset* image = assets_.find(saved_["texture"]["__uuid__"].text(), "image", particles_.frame.problem))
            particles_.frame = assets_.wholeImage(image->file).wholeFrame();
    }

    void takeBuiltinArt() {
        const BuiltinArt& art = *std::ranges::find(builtinArt(), builtinParticleArt, &BuiltinArt::name);
        particles_.frame =
            ui::SizedImage{{std::make_shared<ui::ImageAsset>(ui::ImageAsset{.standIn = &art})}, art.size}.wholeFrame();
    }

    void readPlist(const std::string& uuid, bool isCustom) {
        std::optional<ui::Problem> problem;
        const Asset* asset = assets_.find(uuid, "particle file", problem);
        std::shared_ptr<const ParticleConfig> plist;
        Diagnostics discarded;
        const auto read = [&] { plist = assets_.store().read(asset->file, readParticleConfig, discarded); };
        if (asset != nullptr) {
            if (const auto damage = assets_.tryReading(asset->file, "particle file", read)) problem = damage;
        }
        if (!plist) {
            particles_.frame = {nullptr, problem};
            return;
        }
        if (!isCustom) {
            config_ = asCreatorReadsIt(*plist);
            Blend& blend = particles_.blend;
            blend.source = blendFactorNumbered(plist->blendSource).value_or(blend.source);
            const std::optional<BlendFactor> destination = blendFactorNumbered(plist->blendDestination);
            // GL takes this one only as a source.
            if (destination && destination != BlendFactor::SrcAlphaSaturate) blend.destination = *destination;
        }
        takeImageOf(*plist, asset->file);
        if (!particles_.frame.problem) particles_.frame.problem = problem;
    }

    /// The component's own frame stays if the plist has no image.
    void takeImageOf(const ParticleConfig& plist, const Path& file) {
        ui::AssetRef<ui::FrameAsset> found = assets_.frameWithUuid(plist.frameUuid);
        const std::string name = plist.image.substr(plist.image.find_last_of("/\\") + 1);
        if (const auto beside = findBeside(file, name, assets_.store(), {file.string()}); beside && !found.asset)
            found = assets_.wholeImage(*beside).wholeFrame();

        if (found.asset) {
            particles_.frame = std::move(found);
        } else if (!plist.embeddedImage.empty()) {
            particles_.frame = {};
            particles_.embeddedIn = file;
            config_.embeddedImage = plist.embeddedImage;
        } else if (!particles_.frame.asset && (found.problem || !name.empty())) {
            particles_.frame.problem = found.problem.value_or(ui::Problem{
                Warning::Skipped,
                "the image " + inQuotes(name) + " of " + inQuotes(file.filename().string()) + " is missing"});
        }
    }

    const SavedObject& saved_;
    AssetResolver& assets_;
    ui::ParticleSystem& particles_;
    ParticleConfig config_;
};

}  // namespace

void readShared(const ComponentSource& in, ui::ParticleSystem& particles) {
    in.saved.read("playOnLoad", particles.playsOnLoad, "playsOnLoad");
    in.saved.read("autoRemoveOnFinish", particles.removesOnFinish, "removesOnFinish");
    ParticleReader(in, particles).read();
}

}  // namespace quadshot::creator
