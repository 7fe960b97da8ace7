#include "core/record/recorder.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/import/loader.h"
#include "core/record/recording_files.h"
#include "core/record/step_writer.h"
#include "core/record/texture_facts.h"
#include "core/record/value_search.h"
#include "core/ui/screen.h"

namespace quadshot::record {
namespace {

/// A script may set another design resolution than the project's. Gives null if the frame is fitted as it is saved.
Json describeDesign(const Dump& dump, const LiveTree& live) {
    const auto pairOf = [&](const char* key) {
        return Vec2(dump.json[key].at(0).number(), dump.json[key].at(1).number());
    };
    const Vec2 visible = pairOf("visibleSize");
    const Vec2 designed = pairOf("designSize");
    const Vec2 scale = pairOf("viewScale");
    const auto isUsable = [](Vec2 size) { return size.x >= 1 && size.y >= 1 && std::max(size.x, size.y) < 1e6F; };
    if (!isUsable(visible) || !isUsable(designed) || !(scale.x > 0 && scale.y > 0)) return {};
    const auto fits = [&](ui::Document& document) {
        const ui::Screen screen = ui::Screen::fit(document, dump.size);
        const auto isNear = [](Vec2 one, Vec2 other) {
            return std::abs(one.x - other.x) < 1 && std::abs(one.y - other.y) < 1;
        };
        return isNear(screen.shown, dump.size.vector() * screen.viewport.size() / scale) &&
               (isNear(document[ui::Document::top].size, visible) || isNear(screen.shown, visible));
    };
    ui::Document document = live.document();
    if (fits(document)) return {};
    document.hasOwnDesign = true;
    for (const ui::DesignResolution design : {ui::DesignResolution{designed, true, false},
                                              {designed, false, true},
                                              {designed, true, true},
                                              {designed, false, false},
                                              {designed, false, false, true},
                                              {visible, true, true}}) {
        document.design = design;
        if (fits(document)) break;
    }
    const ui::DesignResolution& design = document.design;
    Json described = Json().set("size", Json::Array{design.size.x, design.size.y});
    return design.stretches ? described.set("stretch", true)
                            : described.set("fitWidth", design.fitWidth).set("fitHeight", design.fitHeight);
}

/// Gives null if the browser had every system font that a text is shown in.
Json describeFonts(const Dump& dump, const LiveTree& live) {
    std::set<std::string> used;
    for (const NodeId id : live.document().activeNodes()) {
        const auto* richText = live[id].find<ui::RichText>();
        const ui::Label* label = richText != nullptr ? &richText->label : live[id].find<ui::Label>();
        if (label != nullptr && !label->font.isSet()) used.insert(label->fontFamily);
    }
    Json::Object fonts = dump.json["fonts"].members();
    std::erase_if(fonts, [&](const Json::Member& font) { return !font.value.isText() || !used.contains(font.key); });
    return fonts.empty() ? Json() : fonts;
}

void collectTexts(const Json& json, std::set<std::string>& texts) {
    if (json.isText()) texts.insert({json.text(), json.text().substr(0, json.text().rfind('#'))});
    for (const Json& item : json.items()) collectTexts(item, texts);
    for (const Json::Member& member : json.members()) {
        texts.insert(member.key);
        collectTexts(member.value, texts);
    }
}

/// Many assets get a name while values are compared, and only those that differ are in the state.
void listAssets(Json& state, const std::set<std::string>& texts, const ProjectView& project) {
    Json::Object assets;
    for (const auto& [name, uuid] : project.uuids()) {
        if (texts.contains(name)) assets.push_back({name, uuid});
    }
    state.set("assets", std::move(assets));
}

std::set<std::string> textsOf(const Json& state) {
    std::set<std::string> texts;
    for (const Json::Member& member : state.members()) {
        if (member.key != "assets") collectTexts(member.value, texts);
    }
    return texts;
}

Json describeChanges(PlannedNode& top, const LiveTree& live, const ui::Document& result) {
    std::unordered_map<NodeId, const Json*> facts;
    forEachResult(top, result, [&](const PlannedNode& node, NodeId id) { facts[id] = &live.factsOf(node.live); });
    Json::Array labels;
    Json::Array restless;
    Json::Array orders;
    if ((*facts[ui::Document::top])["orderChanges"].boolean()) orders.emplace_back("/");
    result.forEachWithPath([&](NodeId id, const std::string& path) {
        if (!facts.contains(id)) return false;
        if ((*facts[id])["textChanges"].boolean()) labels.emplace_back(path);
        if ((*facts[id])["textNeverRests"].boolean()) restless.emplace_back(path);
        if ((*facts[id])["orderChanges"].boolean()) orders.emplace_back(path);
        return true;
    });
    Json changes = Json().set("labels", std::move(labels)).set("orders", std::move(orders));
    if (!restless.empty()) changes.set("restless", std::move(restless));
    return changes;
}

void warnOfStaleBuild(const Dump& dump, const Origins& origins, const LiveAssets& assets, Diagnostics& diagnostics) {
    std::vector<std::string> names(origins.differences().begin(), origins.differences().end());
    names.insert(names.end(), assets.differences().begin(), assets.differences().end());
    if (names.empty()) return;
    constexpr std::size_t mostNames = 20;
    const std::string more = names.size() > mostNames ? fmt::format(", and {} more", names.size() - mostNames) : "";
    names.resize(std::min(names.size(), mostNames));
    diagnostics.warn(Warning::StaleBuild, {dump.name},
                     fmt::format("the build is older than the project, so the recording also holds what differs in "
                                 "{}{}; build the game again",
                                 joined(names, ", "), more));
}

}  // namespace

Draft makeRecording(const Dump& dump, const Path& projectFolder, const Path& folder,
                    const std::shared_ptr<const FileSystem>& files, Diagnostics& diagnostics) {
    const StoredFiles stored(dump, folder);
    Draft draft{folder / (dump.name + ".json"), {}, stored.contents};
    // The state is read from memory until it is whole, and its file only has to be taken for one.
    std::map<Path, std::string> unwritten = draft.files;
    unwritten[draft.file] = R"({"open": ""})";
    const std::shared_ptr<const FileSystem> withDraft = withContents(files, unwritten);
    AssetStore store({}, withDraft);
    const Importer& states = Loader({}, withDraft).importerFor(draft.file);

    ProjectView project(dump, projectFolder, draft.file, store);
    LiveAssets assets(dump, stored, project);
    const LiveTree live(dump, projectFolder, project, assets);
    const Origins origins(dump, project);
    Planner planner(live, origins, project);
    PlannedNode top = planner.plan();

    Json& state = draft.state;
    state.set("open", project.nameOfFile(project.savedScene().file))
        .set("live", true)
        .set("size", Json::Array{dump.size.width, dump.size.height});
    if (Json design = describeDesign(dump, live); !design.isNull()) state.set("design", std::move(design));
    if (Json fonts = describeFonts(dump, live); !fonts.isNull()) state.set("fonts", std::move(fonts));
    describeTextures(dump, live, assets, project, state);
    // Each round settles one stage, or one level of nested sizes. The last few set whatever is left.
    constexpr int patientRounds = 24;
    constexpr int mostRounds = 32;
    std::shared_ptr<const ui::Document> result;
    for (int round = 0;; ++round) {
        state.set("steps", writeSteps(top, live));
        listAssets(state, textsOf(state), project);
        result = states.import(project.requestFor(draft.file, &state)).document;
        if (round == mostRounds || !setWhatDiffers(top, *result, round >= patientRounds)) break;
    }
    const std::set<std::string> texts = textsOf(state);
    std::erase_if(draft.files, [&](const auto& image) { return !texts.contains(image.first.filename().string()); });

    Json recorded = Json().set("engine", dump.engine).set("drawCalls", dump.drawCalls);
    if (dump.json["picture"].isText()) {
        const Path picture = freePictureFor(draft.file, *files);
        draft.files[picture] = dump.pngIn(dump.json["picture"]);
        recorded.set("picture", picture.filename().string());
    }
    if (dump.json["route"].isObject()) recorded.set("route", dump.json["route"]);
    state.set("recorded", recorded.set("changes", describeChanges(top, live, *result)));
    warnOfStaleBuild(dump, origins, assets, diagnostics);
    return draft;
}

}  // namespace quadshot::record
