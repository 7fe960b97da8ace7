#include "core/import/state/live_keys.h"

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/image/page_packer.h"
#include "core/ui/setters.h"

namespace quadshot::state {
namespace {

constexpr int lastAtlasPage = 100;

ui::DesignResolution readDesign(const Value& value) {
    Fields fields(value);
    const ui::DesignResolution design{fields.need("size").extent(), fields.flag("fitWidth"), fields.flag("fitHeight"),
                                      fields.flag("stretch")};
    fields.finish("a design resolution");
    return design;
}

/// The frames are packed here, not put where the build had them, so that one which has since grown still has room.
void readPackedPage(const Value& value, std::size_t number, NamedAssets& assets, ui::KnownTextures& known) {
    constexpr int margin = 1;
    Fields fields(value);
    auto page = std::make_shared<PackedPage>(
        PackedPage{.name = fmt::format("(packed page {})", number), .size = fields.need("size").pixelSize()});
    page->atlasPage = fields.integer("atlasPage", 0, 0, lastAtlasPage);
    fields.read("filter", page->filter, [](const Value& name) { return name.lookUp(filterNames); });
    fields.read("premultiplied", page->premultiplied, &Value::boolean);
    const std::vector<Value> names = fields.list("frames");
    limits::autoAtlasFrames.check(names.size(), value.location());
    fields.finish("a packed page");

    std::vector<std::pair<Path, PixelBox>> frames;
    std::vector<Size> sizes;
    for (const Value& name : names) {
        const auto frame = assets.read(ui::AssetKind::Frame, name, name.json().text()).as<ui::FrameAsset>().asset;
        if (!frame) continue;
        const Rect& rect = frame->layout.rect;
        const auto side = [](float length) {
            return std::clamp(truncateToInt(length), 0, static_cast<int>(limits::imageSide.max));
        };
        const Size stored = frame->layout.rotated ? Size{side(rect.height), side(rect.width)}
                                                  : Size{side(rect.width), side(rect.height)};
        frames.emplace_back(
            assets.files().realPath(frame->image->file),
            PixelBox{side(rect.x), side(rect.y), side(rect.x) + stored.width, side(rect.y) + stored.height});
        sizes.push_back({stored.width + 2 * margin, stored.height + 2 * margin});
    }
    PackedSizes packed = packPages(sizes, {.largest = page->size, .triesSmallerPages = false});
    const auto fits = [&] {
        return packed.pages.size() <= 1 &&
               std::ranges::all_of(packed.places, [](const auto& place) { return place.has_value(); });
    };
    while (!fits()) {
        page->size = {page->size.width + page->size.width / 4 + 1, page->size.height + page->size.height / 4 + 1};
        checkImageSize(page->size, value.location());
        packed = packPages(sizes, {.largest = page->size, .triesSmallerPages = false});
    }
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const PagePlace& place = packed.places[i].value();
        known.packedFrames[frames[i].first].emplace_back(
            page, PackedFrame{frames[i].second, {place.box.x0 + margin, place.box.y0 + margin}, place.isTurned});
    }
}

/// `record` alone reads the other keys.
ui::Recording readRecorded(const Value& value, const Path& state) {
    Fields fields(value);
    ui::Recording recording{.engine = "", .drawCalls = fields.integer("drawCalls", 0, 0)};
    fields.read("engine", recording.engine, &Value::text);
    if (const auto picture = fields.find("picture"))
        recording.picture = state.parent_path() / Path(picture->text()).filename();
    return recording;
}

}  // namespace

LiveKeys::LiveKeys(Fields& fields)
    : isLive(fields.flag("live")),
      design(fields.find("design")),
      fonts(fields.find("fonts")),
      atlasPages(fields.find("atlasPages")),
      packedPages(fields.find("packedPages")),
      editorArt(fields.find("editorArt")),
      recorded(fields.find("recorded")) {
    if (const auto assets = fields.find("assets")) {
        for (const auto& [name, uuid] : assets->entries()) uuids[name] = uuid.text();
    }
}

void LiveKeys::applyTo(OpenedDocument& opened, NamedAssets& assets, const Path& state) const {
    ui::Document& document = opened.document;
    if (isLive) ui::stopRecordedClips(document);
    document.isLive = document.isLive || isLive;
    // The engine's count is not that of a state which goes on from a recording.
    document.recording = recorded ? std::optional(readRecorded(*recorded, state)) : std::nullopt;
    if (design) {
        document.design = readDesign(*design);
        document.hasOwnDesign = true;
    }
    if (fonts) {
        for (const auto& [family, standIn] : fonts->entries()) document.fontStandIns[family] = standIn.text();
    }
    if (!atlasPages && !packedPages && !editorArt) return;
    auto known =
        std::make_shared<ui::KnownTextures>(document.knownTextures ? *document.knownTextures : ui::KnownTextures());
    if (atlasPages) {
        for (const auto& [name, page] : atlasPages->entries())
            known->atlasPages[name.starts_with(BuiltinArt::prefix) ? Path(name)
                                                                   : assets.files().realPath(assets.fileNamed(name))] =
                page.integer(0, lastAtlasPage);
    }
    if (editorArt) {
        for (const auto& [name, file] : editorArt->entries()) {
            const auto art = std::ranges::find_if(builtinArt(), [&, &name = name](const BuiltinArt& each) {
                return name == std::string(BuiltinArt::prefix).append(each.name);
            });
            if (art == builtinArt().end()) file.fail(inQuotes(name) + " is not an image of the editor");
            known->editorArt[&*art] = assets.fileNamed(file.text());
        }
    }
    std::size_t number = 0;
    for (const Value& page : packedPages ? packedPages->list() : std::vector<Value>())
        readPackedPage(page, ++number, assets, *known);
    if (packedPages && !opened.settings.autoAtlas) opened.settings.autoAtlas = true;
    document.knownTextures = std::move(known);
}

}  // namespace quadshot::state
