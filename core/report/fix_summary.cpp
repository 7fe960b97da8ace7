#include "core/report/fix_summary.h"

#include <algorithm>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "core/base/byte_units.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

std::vector<std::string> platformsOfFix(const FixReport& report) {
    std::set<std::string> platforms;
    for (const FixedScreen& screen : report.screens) {
        if (!screen.platform.empty()) platforms.insert(screen.platform);
    }
    return {platforms.begin(), platforms.end()};
}

std::vector<std::string> filesOfFix(const FixReport& report) {
    std::vector<std::string> names;
    for (const auto& [path, file] : report.files->edited())
        names.push_back(report.files->fromWorkingFolder(path).string());
    return names;
}

std::string describeFixedScreen(const FixedScreen& screen) {
    const std::string drawCalls = counted(screen.after.drawCalls, "draw call");
    if (!screen.difference) return fmt::format("{}: {}", screen.name, drawCalls);
    std::string line = fmt::format("{}: {} -> {}", screen.name, screen.before.drawCalls, drawCalls);
    if (screen.drawCallsOnPhone) line += fmt::format(", {} on phone", *screen.drawCallsOnPhone);
    if (screen.gainsDrawCalls && screen.after.drawCalls <= screen.before.drawCalls)
        line += ", but more than before on another platform or in another frame";
    line += fmt::format("; textures {} -> {}; ", inByteUnits(static_cast<double>(screen.before.textureBytes)),
                        inByteUnits(static_cast<double>(screen.after.textureBytes)));
    if (screen.difference->pixels == 0) return line + "no pixel changes";
    return line + fmt::format("the picture changes in {}, by up to {}", counted(screen.difference->pixels, "pixel"),
                              counted(static_cast<std::size_t>(screen.difference->largest), "level"));
}

std::string describeFixOffer(const FixOffer& offer) {
    std::string line = fmt::format("--with {} could save up to {} in {}", nameOf(offer.kind),
                                   counted(offer.saving, "draw call"), counted(offer.screens, "screen"));
    if (offer.moreTextureBytes > 0) line += ", for " + inByteUnits(offer.moreTextureBytes) + " more of textures";
    for (const std::string& cost : offer.costs) line += "; " + cost;
    return line;
}

std::string describeCompared(const FixReport& report) {
    return fmt::format("compared the pictures and the draw calls of {}, with their hidden panels and clips{}",
                       counted(report.compared.size(), "case"),
                       report.coversAllPlatforms ? ", and the draw calls on every platform" : "");
}

Json fixedScreenToJson(const FixedScreen& screen) {
    Json json = Json::Object{{"name", screen.name},
                             {"drawCallsBefore", screen.before.drawCalls},
                             {"drawCalls", screen.after.drawCalls},
                             {"gainsDrawCalls", screen.gainsDrawCalls},
                             {"textureBytesBefore", screen.before.textureBytes},
                             {"textureBytes", screen.after.textureBytes}};
    if (!screen.platform.empty()) json.set("platform", screen.platform);
    if (screen.drawCallsOnPhone) json.set("drawCallsOnPhone", *screen.drawCallsOnPhone);
    if (screen.difference)
        json.set("pixelsChanged", screen.difference->pixels).set("largestDifference", screen.difference->largest);
    return json;
}

}  // namespace

std::string writeFixSummary(const FixReport& report, FixState state) {
    std::string text;
    const auto addLine = [&](const std::string& line) { text += printable(line) + '\n'; };
    for (const FixedScreen& screen : report.screens) addLine(describeFixedScreen(screen));
    if (const auto platforms = platformsOfFix(report); !platforms.empty())
        addLine("counted for " + joined(platforms, " and "));
    addLine(report.edits.empty() ? "nothing to fix that keeps the picture" : describeCompared(report));
    for (const FixEdit& edit : report.edits)
        addLine(
            fmt::format("  {}{}: {}", nameOf(edit.kind), edit.screen.empty() ? "" : " in " + edit.screen, edit.text));
    std::set<std::string> saidBefore{""};
    for (const FixEdit& edit : report.edits) {
        if (saidBefore.insert(edit.caveat).second) addLine("  note: " + edit.caveat);
    }
    for (const std::string& file : filesOfFix(report))
        addLine((state == FixState::Saved ? "wrote " : "would write ") + file);
    for (const std::string& line : report.unopened) addLine("not compared: " + line);
    for (const FixOffer& offer : report.offers) addLine(describeFixOffer(offer));
    return text;
}

Json toJson(const FixReport& report, FixState state) {
    const auto ofEdit = [](const FixEdit& edit) {
        return Json(Json::Object{
            {"kind", nameOf(edit.kind)}, {"screen", edit.screen}, {"text", edit.text}, {"caveat", edit.caveat}});
    };
    const auto ofOffer = [](const FixOffer& offer) {
        return Json(Json::Object{{"kind", nameOf(offer.kind)},
                                 {"saving", offer.saving},
                                 {"screens", offer.screens},
                                 {"moreTextureBytes", offer.moreTextureBytes},
                                 {"costs", Json::arrayOf(offer.costs)}});
    };
    return Json::Object{{"version", 1},
                        {"written", state == FixState::Saved},
                        {"screens", Json::arrayOf(report.screens, fixedScreenToJson)},
                        {"edits", Json::arrayOf(report.edits, ofEdit)},
                        {"files", Json::arrayOf(filesOfFix(report))},
                        {"compared", Json::arrayOf(report.compared)},
                        {"comparedOnAllPlatforms", report.coversAllPlatforms},
                        {"notCompared", Json::arrayOf(report.unopened)},
                        {"otherKinds", Json::arrayOf(report.offers, ofOffer)}};
}

}  // namespace quadshot
