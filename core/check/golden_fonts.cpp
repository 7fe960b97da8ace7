#include "core/check/golden_fonts.h"

#include <map>

#include <fmt/core.h>

#include "core/base/text.h"

namespace quadshot {
namespace {

/// By what is in the file, whatever the file is called.
std::map<std::pair<std::string, std::string>, std::string> fontsIn(const Json& record) {
    std::map<std::pair<std::string, std::string>, std::string> fonts;
    for (const Json& font : record.items()) {
        fonts[{font["name"].text(), font["hash"].text()}] = fmt::format(
            "{} {} ({}, {})", font["name"].text(), font["version"].text(), font["file"].text(), font["hash"].text());
    }
    return fonts;
}

std::vector<std::string> fontsOnlyIn(const Json& record, const Json& other) {
    const auto others = fontsIn(other);
    std::vector<std::string> names;
    for (const auto& [identity, name] : fontsIn(record)) {
        if (!others.contains(identity)) names.push_back(name);
    }
    return names;
}

}  // namespace

Json recordFonts(const SceneDescription& scene) {
    std::map<std::pair<std::string, std::string>, Json> sorted;
    for (const auto& font : scene.fonts) {
        const std::string name = validUtf8(font->name());
        const std::string hash = fmt::format("{:016x}", stableHash(font->bytes()));
        sorted[{name, hash}] = Json::Object{{"name", name},
                                            {"version", fmt::format("{:.2f}", font->version())},
                                            {"file", Path(font->file()).filename().string()},
                                            {"hash", hash}};
    }
    return Json::arrayOf(sorted, [](const auto& entry) { return entry.second; });
}

std::vector<std::string> describeFontChanges(const Json& record, const SceneDescription& scene) {
    if (!record.isArray()) return {};
    const Json now = recordFonts(scene);
    std::vector<std::string> lines;
    for (const std::string& font : fontsOnlyIn(record, now))
        lines.push_back("the golden was made with the font " + font);
    for (const std::string& font : fontsOnlyIn(now, record)) lines.push_back("this run used the font " + font);
    return lines;
}

}  // namespace quadshot
