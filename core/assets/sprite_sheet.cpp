#include "core/assets/sprite_sheet.h"

#include <cmath>

#include "core/assets/plist.h"
#include "core/base/fields.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

std::string imageOrDefault(const std::string& named, const Source& sheet) {
    return named.empty() ? Path(sheet.file).filename().replace_extension(".png").string() : named;
}

FrameLayout readPlistFrame(const PlistDict& entry, int format) {
    const auto pair = [&](const char* key) {
        const std::vector<float> numbers = entry.braced(key, 2);
        return Vec2(numbers[0], numbers[1]);
    };
    FrameLayout frame;
    if (format == 0) {
        frame.rect = {entry.number("x"), entry.number("y"), entry.number("width"), entry.number("height")};
        frame.offset = {entry.number("offsetX", 0), entry.number("offsetY", 0)};
        frame.sourceSize = {std::abs(entry.number("originalWidth", frame.rect.width)),
                            std::abs(entry.number("originalHeight", frame.rect.height))};
        return frame;
    }
    const std::vector<float> rect = entry.braced(format == 3 ? "textureRect" : "frame", 4);
    const Vec2 size = format == 3 ? pair("spriteSize") : Vec2(rect[2], rect[3]);
    frame.rect = {rect[0], rect[1], size.x, size.y};
    frame.rotated = format > 1 && entry.flag(format == 3 ? "textureRotated" : "rotated");
    frame.offset = pair(format == 3 ? "spriteOffset" : "offset");
    frame.sourceSize = pair(format == 3 ? "spriteSourceSize" : "sourceSize");
    if (format == 3 && entry.has("anchor")) frame.anchor = pair("anchor");
    return frame;
}

Vec2 readPair(const Value& object, const char* first, const char* second) {
    Fields fields(object);
    return {fields.need(first).number(), fields.need(second).number()};
}

FrameLayout readJsonFrame(const Value& entry) {
    Fields fields(entry);
    const Vec2 origin = readPair(fields.need("frame"), "x", "y");
    const Vec2 size = readPair(fields.need("frame"), "w", "h");
    FrameLayout frame = FrameLayout::untrimmed({origin.x, origin.y, size.x, size.y});
    frame.rotated = fields.flag("rotated");
    if (const auto sourceSize = fields.find("sourceSize")) frame.sourceSize = readPair(*sourceSize, "w", "h");
    // This format measures from the top left.
    if (const auto kept = fields.find("spriteSourceSize")) {
        frame.offset = (readPair(*kept, "x", "y") + (size - frame.sourceSize) / 2.F) * Vec2(1, -1);
    }
    if (const auto pivot = fields.find("pivot")) frame.anchor = Vec2(0, 1) + readPair(*pivot, "x", "y") * Vec2(1, -1);
    return frame;
}

}  // namespace

SpriteSheet readPlistSheet(const Source& source, Diagnostics& diagnostics) {
    const XmlFile file(source, "plist");
    const PlistDict top(file);
    const PlistDict metadata = top.has("metadata") ? top.dict("metadata") : top;
    const float format = metadata.number("format", 0);
    if (format < 0 || format > 3) throw InputError(metadata.location("format"), "only atlas formats 0 to 3 are read");

    SpriteSheet sheet{imageOrDefault(metadata.text("textureFileName"), source), {}};
    bool warnedOfPolygons = false;
    for (const auto& [name, entry] : top.dict("frames").dicts()) {
        const FrameLayout frame = readPlistFrame(entry, static_cast<int>(format));
        sheet.frames.emplace_back(name, frame);
        for (const std::string& alias : entry.strings("aliases")) sheet.frames.emplace_back(alias, frame);
        if (entry.has("triangles") && !std::exchange(warnedOfPolygons, true)) {
            diagnostics.warn(Warning::NotDrawn, entry.location("triangles"),
                             "polygon frames such as " + inQuotes(name) + " are drawn, and counted, as rectangles");
        }
    }
    return sheet;
}

SpriteSheet readJsonSheet(const Source& source, Diagnostics& diagnostics) {
    const Json document = parseJson(source, diagnostics);
    ParseContext context{source.file, diagnostics};
    const Value frames = Fields(Value(document, context, "")).need("frames");

    SpriteSheet sheet{imageOrDefault(document["meta"]["image"].text(), source), {}};
    if (frames.json().isArray()) {
        for (const Value& entry : frames.list())
            sheet.frames.emplace_back(Fields(entry).need("filename").text(), readJsonFrame(entry));
    } else {
        for (const auto& [name, entry] : frames.entries()) sheet.frames.emplace_back(name, readJsonFrame(entry));
    }
    return sheet;
}

}  // namespace quadshot
