#include "core/report/frame_debugger.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "core/analysis/other_platforms.h"
#include "core/analysis/texture_costs.h"
#include "core/base/byte_units.h"
#include "core/check/frame_cost.h"
#include "core/image/thumbnail.h"
#include "core/render/unseen_draws.h"
#include "core/report/advice_text.h"
#include "core/report/engine_frame.h"
#include "core/report/frame_steps.h"
#include "core/report/html_page.h"
#include "core/report/node_listing.h"
#include "core/report/node_shapes.h"
#include "core/report/warning_digest.h"

namespace quadshot {
namespace {

/// Tells which of an atlas page's images a draw takes its quads from.
Json imagesUsedBy(const Draw& draw, const DrawList& list) {
    const Texture& page = *draw.material->texture;
    std::set<std::pair<int, int>> texels;
    for (const Command* command : list.commandsOf(draw)) {
        if (command->vertices.empty()) continue;
        const Vec2 middle = (command->vertices.front().uv + command->vertices.back().uv) / 2.F * page.size.vector();
        texels.emplace(truncateToInt(middle.x), truncateToInt(middle.y));
    }
    Json used = Json::Array{};
    for (std::size_t i = 0; i < page.parts.size(); ++i) {
        const auto isInside = [&](std::pair<int, int> at) {
            return page.parts[i].box.contains({at.first, at.second, at.first + 1, at.second + 1});
        };
        if (std::ranges::any_of(texels, isInside)) used.push(i);
    }
    return used;
}

/// With no bytes to spend, it has no picture.
Json describeTexture(const Texture& texture, std::size_t maxBytes) {
    // The page shows it at most half as large.
    constexpr Size largest{700, 360};
    const auto describePart = [](const Texture::Part& part) {
        return Json::Object{{"name", part.name}, {"box", boxToJson(part.box)}};
    };
    Json json = Json::Object{{"name", texture.name},
                             {"size", Json::Array{texture.size.width, texture.size.height}},
                             {"bytes", texture.bytes()},
                             {"parts", Json::arrayOf(texture.parts, describePart)}};
    if (texture.bitmap == nullptr || maxBytes == 0) return json;

    // Most of an atlas page is empty.
    const Image& top = texture.bitmap->top();
    PixelBox shown = texture.parts.empty() ? PixelBox::of(top.size()) : PixelBox{0, 0, 1, 1};
    for (const Texture::Part& part : texture.parts) shown = shown.unite(part.box);
    shown = shown.intersect(PixelBox::of(top.size()));
    std::optional<Image> part;
    if (texture.premultiplied || shown != PixelBox::of(top.size())) part = top.cropped(shown);
    if (texture.premultiplied) part.value().unpremultiply();
    const int longestSide = shown.width() <= shown.height()
                                ? largest.height
                                : std::min(largest.height * shown.width() / shown.height(), largest.width);
    const std::string file = encodeWithin(part ? *part : top, {.longestSide = longestSide, .bytes = maxBytes});
    if (!file.empty()) json.set("picture", Json::Object{{"box", boxToJson(shown)}, {"url", imageUrl(file)}});
    return json;
}

/// Sets the "draws" of the page's data, and the "textures" that they refer to.
void addDraws(Json& data, const LoadedScene& scene, std::span<const DrawInfo> infos, FramePictures& painted) {
    const DrawList& list = scene.director.frame().list;
    NodeShapes shapes(scene);
    Json draws = Json::Array{};
    for (std::size_t i = 0; i < infos.size(); ++i) {
        const Draw& draw = list.draws[i];
        FrameSteps::Step& step = painted.frame.steps[i + 1];
        const bool isOnFrame = list.views[draw.state.view].target == nullptr;
        const std::string_view role =
            isOnFrame || !infos[i].role.empty() ? infos[i].role : "draws into a render texture";
        Json json = infos[i].toJson();
        shapes.describe(draw, json);
        json.set("nodeCount", infos[i].nodes.size()).set("role", role).set("patch", std::move(step.patch));
        if (step.changesPixels) json.set("changesPixels", *step.changesPixels);
        if (const Texture* texture = draw.material->texture) {
            json.set("texture", painted.indexOfTexture.at(texture));
            if (!texture->parts.empty()) json.set("images", imagesUsedBy(draw, list));
        }
        draws.push(std::move(json));
    }
    shapes.finish(data);
    data.set("draws", std::move(draws)).set("textures", std::move(painted.textures));
}

Html textureTable(std::span<const TextureCost> textures) {
    if (textures.empty()) return {};
    Html rows = element("tr", element("th.number", "Bytes") + element("th.number", "Used") + element("th", "Texture"));
    for (const TextureCost& texture : textures) {
        rows += element("tr", element("td.number", inByteUnits(static_cast<double>(texture.bytes))) +
                                  element("td.number", texture.percentUsed()) + element("td", texture.label()));
    }
    return element("table.subtrees", rows);
}

Json describeAdvice(const LoadedScene& scene, const FrameFindings& findings) {
    Json pieces = Json::Array{};
    for (std::size_t i = 0; i < findings.advice.size(); ++i) {
        Json piece = findings.advice[i].toJson(scene.paths());
        piece.set("command", commandForAdvice(findings.advice, i, findings.fixCommand));
        pieces.push(std::move(piece));
    }
    return pieces;
}

/// The search also finds nodes that are not drawn, and finds any node by its text and its images.
Json describeTree(const LoadedScene& scene) {
    constexpr std::size_t maxNodes = 50'000;
    return Json::arrayOf(listNodes(scene, maxNodes), [](const ListedNode& node) {
        Json json = Json::Object{{"path", node.path}};
        if (node.text) json.set("text", *node.text);
        if (!node.images.empty()) json.set("images", Json::arrayOf(node.images));
        if (!node.active) json.set("isInactive", true);
        if (node.opacity == 0) json.set("isTransparent", true);
        if (!node.whyBlank.empty()) json.set("whyBlank", node.whyBlank);
        return json;
    });
}

/// Gives null unless there is a frame of the engine's to compare with.
Json describeRecording(const LoadedScene& scene, Backend& backend, const FileSystem& files) {
    if (!scene.document || !scene.document->recording) return {};
    const std::optional<EngineFrame> engine = engineFrameOf(scene, backend.paint(scene.director.frame().list), files);
    if (!engine) return {};
    Json json = engine->toJson();
    constexpr ThumbnailLimits room{.longestSide = 4096, .bytes = 4'000'000};
    if (engine->picture) json.set("url", imageUrl(encodeWithin(*engine->picture, room)));
    return json;
}

}  // namespace

FramePictures paintForDebugger(const DrawList& list, Backend& backend) {
    FramePictures painted{.frame = paintFrameSteps(list, backend)};
    std::vector<const Texture*> textures;
    std::set<const Texture*> decoded;
    for (const Draw& draw : list.draws) {
        const Texture* texture = draw.material->texture;
        if (texture == nullptr) continue;
        if (painted.indexOfTexture.try_emplace(texture, textures.size()).second) textures.push_back(texture);
        if (!isLargeAndUnseen(list, draw)) decoded.insert(texture);
    }
    painted.textures = Json::arrayOf(textures, [&](const Texture* texture) {
        constexpr std::size_t bytesOfTextures = 3'000'000;
        return describeTexture(*texture, decoded.contains(texture) ? bytesOfTextures / decoded.size() : 0);
    });
    return painted;
}

std::string writeFrameDebugger(const LoadedScene& scene, const FrameFindings& findings, FramePictures painted,
                               Backend& backend, const FileSystem& files) {
    constexpr std::string_view markup =
#include "embedded/debugger.html"
        ;
    constexpr std::size_t maxSubtrees = 8;
    const Frame& frame = scene.director.frame();
    Json data = describeScene(scene);
    data.set("frame", frame.number)
        .set("start", std::move(painted.frame.steps[0].patch))
        .set("stride", painted.frame.stride)
        .set("optimized", drawCallsUnder(scene, Batching::Optimized))
        .set("repeats", describeRepeats(findings.draws))
        .set("warnings", Json::arrayOf(describeWarnings(findings.warnings)))
        .set("tree", describeTree(scene))
        .set("against", findings.against)
        .set("advice", describeAdvice(scene, findings));
    if (const auto count = drawCallsWithoutDynamicAtlas(scene)) data.set("withoutDynamicAtlas", *count);
    addDraws(data, scene, findings.draws, painted);
    data.set("recorded", describeRecording(scene, backend, files));
    const Html subtrees = subtreeTable(summarizeCost(scene, FrameCounter().count(frame)), maxSubtrees);
    return writePage({.title = "quadshot frame debugger",
                      .style =
#include "embedded/debugger.css"
                          ,
                      .script =
// Each script comes after those that it imports.
// clang-format off
#include "embedded/debugger_data.js"
#include "embedded/debugger_picture.js"
#include "embedded/debugger_pointing.js"
#include "embedded/debugger_search.js"
#include "embedded/debugger_draws.js"
#include "embedded/debugger_findings.js"
#include "embedded/debugger.js"
                          // clang-format on
                      ,
                      .body = fillSlots(markup, {{"scene", scene.description.file},
                                                 {"zoom", zoomControls()},
                                                 {"subtrees", subtrees},
                                                 {"textures", textureTable(texturesByBytes(scene))},
                                                 {"data", dataElement(data)}})});
}

}  // namespace quadshot
