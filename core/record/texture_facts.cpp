#include "core/record/texture_facts.h"

#include "core/draw/dynamic_atlas.h"
#include "core/image/compare.h"
#include "core/image/decode.h"
#include "core/import/settings.h"

namespace quadshot::record {
namespace {

struct ShownFrame {
    std::shared_ptr<const ui::FrameAsset> frame;
    Json name;
    /// This is the dump's entry for the texture that it is on, before the dynamic atlas.
    const Json* texture;
    int atlasPage;
    /// The build has put it on a page of an auto atlas.
    bool isPacked;
};

std::vector<ShownFrame> findShownFrames(const LiveTree& live, LiveAssets& assets) {
    std::vector<ShownFrame> shown;
    std::set<std::string> seen;
    const auto add = [&](const std::string& key) {
        if (key.empty() || !seen.insert(key).second) return;
        const LiveAsset& asset = assets.resolve(ui::AssetKind::Frame, assets.withUuid(ui::AssetKind::Frame, key));
        const Json& facts = assets.frameFacts(key);
        const auto frame = asset.asset.as<ui::FrameAsset>().asset;
        if (!frame || facts.isNull()) return;
        const Json& texture = assets.textureOf(facts);
        shown.push_back({frame, asset.written, &texture, facts["atlasPage"].integer(),
                         frame->image->standIn == nullptr && !texture.has("uuid") &&
                             assets.withUuid(ui::AssetKind::Frame, key).asset});
    };
    for (const NodeId id : live.document().activeNodes()) {
        for (const Json& key : live.factsOf(id)["frames"].items()) add(key.text());
    }
    return shown;
}

bool isSmallEnough(Size size) {
    return std::max(size.width, size.height) <= DynamicAtlas::Options().largestSide;
}

bool isCompressedInBrowser(const CompressionByPlatform& compression) {
    return compression.on(nameOf(Platform::Web)) != nullptr;
}

const PackedPage* ourPageOf(const ui::FrameAsset& frame) {
    const auto& packed = frame.image->packedFrames;
    const auto found = std::ranges::find_if(packed, [&](const auto& each) {
        return Vec2(each.second.texels.x0, each.second.texels.y0) == frame.layout.rect.origin();
    });
    return found != packed.end() ? found->first.get() : nullptr;
}

/// Tells whether our own packing of the project's auto atlases puts the same frames together as the build's.
bool packsAsTheBuild(std::span<const ShownFrame> shown, bool hasDynamicAtlas) {
    std::map<const Json*, const PackedPage*> ours;
    std::map<const PackedPage*, const Json*> theirs;
    return std::ranges::all_of(shown, [&](const ShownFrame& each) {
        const PackedPage* page = ourPageOf(*each.frame);
        if (page == nullptr || !each.isPacked) return page == nullptr && !each.isPacked;
        const bool entersAtlas = hasDynamicAtlas && page->packable && each.frame->packable &&
                                 page->filter == Filter::Linear && isSmallEnough(page->size) &&
                                 !isCompressedInBrowser(page->compressionByPlatform);
        return ours.try_emplace(each.texture, page).first->second == page &&
               theirs.try_emplace(page, each.texture).first->second == each.texture &&
               each.atlasPage == (entersAtlas ? 1 : 0);
    });
}

Json describePackedPages(std::span<const ShownFrame> shown) {
    std::map<const Json*, Json> pages;
    std::map<const Json*, Json> frames;
    for (const ShownFrame& each : shown) {
        if (!each.isPacked) continue;
        Json& page = pages[each.texture].set("size", (*each.texture)["size"]);
        if (each.atlasPage > 0) page.set("atlasPage", each.atlasPage);
        if ((*each.texture)["nearest"].boolean()) page.set("filter", "nearest");
        if ((*each.texture)["premultiplied"].boolean()) page.set("premultiplied", true);
        frames[each.texture].push(each.name);
    }
    Json list;
    for (auto& [texture, page] : pages) list.push(page.set("frames", frames[texture]));
    return list;
}

Json describeAtlasPages(std::span<const ShownFrame> shown, const LiveTree& live, ProjectView& project) {
    const EngineProfile& engine = *live.document().engine;
    const bool hasSeveralPages = live.lastAtlasPage() > 1;
    std::map<std::string, int> pages;
    std::set<std::string> unusual;
    for (const ShownFrame& each : shown) {
        if (each.isPacked) continue;
        const ui::ImageAsset& image = *each.frame->image;
        const bool suits = each.frame->packable && image.packable && image.filter == Filter::Linear &&
                           (engine.packsRepeatingTextures || !image.repeats) &&
                           !isCompressedInBrowser(image.compression);
        const bool enters =
            suits && (image.standIn != nullptr || isSmallEnough(project.assets().wholeImage(image.file).size));
        const std::string name = image.standIn != nullptr ? each.name.text() : project.nameOfFile(image.file);
        pages[name] = std::max(pages[name], each.atlasPage);
        if (enters != (each.atlasPage > 0) || (hasSeveralPages && enters)) unusual.insert(name);
    }
    Json::Object described;
    for (const std::string& name : unusual) described.push_back({name, pages[name]});
    return described.empty() ? Json() : described;
}

/// Our stand-ins only look like the editor's images, and the dump has the real ones.
Json describeEditorArt(LiveAssets& assets, ProjectView& project, const LiveTree& live) {
    std::map<std::string, Json> keys;
    for (const NodeId id : live.document().activeNodes()) {
        for (const LiveValue& each : live.valuesOf(id)) {
            // A Button's other sprites are not shown.
            const bool isShown =
                each.property->name.ends_with(".spriteFrame") && each.property->type == ui::Property::Type::Asset;
            if (isShown && each.written.text().starts_with(BuiltinArt::prefix))
                keys[each.value.asset.name->uuid] = each.written;
        }
    }
    Json files;
    for (const auto& [key, name] : keys) {
        const BuiltinArt& art = *assets.withUuid(ui::AssetKind::Frame, key).as<ui::FrameAsset>().asset->image->standIn;
        const Path* file = assets.storedImageOf(assets.frameFacts(key));
        if (file == nullptr) continue;
        const Image real = decodeImage(project.files().read(*file));
        if (real.size() == art.size && compareImages(real, art.paint(), {.levels = 2}).pixels > 0)
            files.set(name.text(), file->filename().string());
    }
    return files;
}

}  // namespace

void describeTextures(const Dump& dump, const LiveTree& live, LiveAssets& assets, ProjectView& project, Json& state) {
    const std::vector<ShownFrame> shown = findShownFrames(live, assets);
    state.set("dynamicAtlas", dump.dynamicAtlas);
    if (std::ranges::none_of(shown, &ShownFrame::isPacked)) {
        if (!packsAsTheBuild(shown, dump.dynamicAtlas)) state.set("autoAtlas", false);
    } else if (packsAsTheBuild(shown, dump.dynamicAtlas)) {
        state.set("autoAtlas", true);
    } else {
        state.set("packedPages", describePackedPages(shown));
    }
    if (Json art = describeEditorArt(assets, project, live); !art.isNull()) state.set("editorArt", std::move(art));
    if (!dump.dynamicAtlas) return;
    if (Json pages = describeAtlasPages(shown, live, project); !pages.isNull())
        state.set("atlasPages", std::move(pages));
}

}  // namespace quadshot::record
