#include "core/import/creator/compression_presets.h"

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/import/settings.h"

namespace quadshot::creator {
namespace {

/// These are the files that a build makes of one image, by their names in Creator 3.
using BuiltFormats = std::vector<std::string>;

/// These are the platforms that a preset tells apart. Of those that share a Platform, the first that has formats is
/// taken.
struct PresetGroup {
    Platform platform;
    std::string_view inCreator3;
    std::string_view inCreator2;
};

constexpr auto presetGroups = std::to_array<PresetGroup>({{Platform::Web, "web", "web"},
                                                          {Platform::Minigame, "miniGame", "minigame"},
                                                          {Platform::Native, "android", "android"},
                                                          {Platform::Native, "ios", "ios"}});

BuiltFormats formatsInCreator2(const Json& settings, const PresetGroup& group) {
    const Json& own = settings[group.inCreator2]["formats"];
    BuiltFormats formats;
    for (const Json& format : (own.items().empty() ? settings["default"]["formats"] : own).items()) {
        const std::string& name = format["name"].text();
        // A name that says nothing of its channels has alpha.
        const bool hasRgba = name == "etc2" || name.ends_with("bits");
        formats.push_back(name == "etc1" ? "etc1_rgb_a" : name + (hasRgba ? "_rgba" : ""));
    }
    return formats;
}

/// Gives only those formats of the editor's two presets that come first for a device.
BuiltFormats formatsOfBuiltinPreset(std::string_view id, const PresetGroup& group) {
    if (group.platform != Platform::Minigame) return {"astc_8x8"};
    return {id == "transparent" ? "etc1_rgb_a" : "etc1_rgb"};
}

BuiltFormats formatsInCreator3(const std::string& id, const Json& config, const PresetGroup& group) {
    const Json& preset = config[config["userPreset"].has(id) ? "userPreset" : "defaultConfig"][id];
    if (preset.isNull()) return formatsOfBuiltinPreset(id, group);
    const Json& weChat = preset["overwrite"]["wechatgame"];
    const bool isOverwritten = group.platform == Platform::Minigame && weChat.isObject();
    BuiltFormats formats;
    for (const Json::Member& format : (isOverwritten ? weChat : preset["options"][group.inCreator3]).members()) {
        // The user's own tool goes by an id, and makes one of the usual formats.
        const Json& custom = config["customConfigs"][format.key]["format"];
        formats.push_back(custom.isText() ? custom.text() : format.key);
    }
    return formats;
}

/// Gives null if the device takes a PNG, JPEG or WebP file, which it unpacks like any other image.
const TextureCompression* takenByDevice(const BuiltFormats& formats, const PresetGroup& group) {
    const TextureCompression* best = nullptr;
    bool hasPlainImage = false;
    for (const std::string& name : formats) {
        const TextureCompression* format = TextureCompression::named(name);
        hasPlainImage = hasPlainImage || format == nullptr;
        // Of two formats with one file extension, the engine keeps the first.
        const auto family = [](const TextureCompression* each) { return each->name.substr(0, 3); };
        if (format != nullptr && (best == nullptr || (format < best && family(format) != family(best)))) best = format;
    }
    const bool fallsBack = best != nullptr && best->isPvrtc() && hasPlainImage && group.inCreator3 != "ios";
    return fallsBack ? nullptr : best;
}

}  // namespace

CompressionByPlatform compressionOf(const Json& meta, const Json& buildSettings) {
    const Json& chosen = meta["userData"]["compressSettings"];
    CompressionByPlatform compression;
    for (const PresetGroup& group : presetGroups) {
        const BuiltFormats formats =
            chosen["useCompressTexture"].boolean()
                ? formatsInCreator3(chosen["presetId"].text(), buildSettings["textureCompressConfig"], group)
                : formatsInCreator2(meta["platformSettings"], group);
        if (!formats.empty()) compression.formats.try_emplace(nameOf(group.platform), takenByDevice(formats, group));
    }
    return compression;
}

}  // namespace quadshot::creator
