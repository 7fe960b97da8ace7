#include "core/assets/sprite_sheet.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/assets/plist.h"
#include "core/base/fields.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

std::string imageOrDefault(const std::string& named, const Source& sheet) {
    return named.empty() ? Path(sheet.file).filename().replace_extension(".png").string() : named;
}

std::vector<Vec2> readPlistPoints(const PlistDict& entry, std::string_view key) {
    const std::vector<int> numbers = entry.integers(key);
    if (numbers.size() % 2 != 0) throw InputError(entry.location(key), inQuotes(key) + " must hold pairs of numbers");
    std::vector<Vec2> points;
    for (std::size_t i = 0; i < numbers.size(); i += 2) points.emplace_back(numbers[i], numbers[i + 1]);
    return points;
}

std::shared_ptr<const FramePolygon> readPlistPolygon(const PlistDict& entry) {
    FramePolygon polygon{.vertices = readPlistPoints(entry, "vertices"),
                         .texels = readPlistPoints(entry, "verticesUV"),
                         .triangles = entry.integers("triangles")};
    polygon.check(entry.location("triangles"));
    return std::make_shared<const FramePolygon>(std::move(polygon));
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
    if (format == 3 && entry.has("vertices")) frame.polygon = readPlistPolygon(entry);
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
    if (fields.find("vertices")) frame.polygon = readJsonPolygon(fields);
    return frame;
}

SheetPage readJsonPage(const Value& frames, std::string image) {
    SheetPage page{.image = std::move(image)};
    if (frames.json().isArray()) {
        for (const Value& entry : frames.list())
            page.frames.emplace_back(Fields(entry).need("filename").text(), readJsonFrame(entry));
    } else {
        for (const auto& [name, entry] : frames.entries()) page.frames.emplace_back(name, readJsonFrame(entry));
    }
    return page;
}

}  // namespace

void FramePolygon::check(const SourceLocation& location) const {
    limits::polygonCorners.check(std::max(vertices.size(), triangles.size()), location);
    if (texels.size() != vertices.size())
        throw InputError(location, R"("vertices" and "verticesUV" must have the same length)");
    if (triangles.empty() || triangles.size() % 3 != 0)
        throw InputError(location, R"("triangles" must hold three numbers for each triangle)");
    for (const int corner : triangles) {
        if (corner < 0 || static_cast<std::size_t>(corner) >= vertices.size()) {
            throw InputError(location, fmt::format(R"("triangles" names vertex {}, but there are {}, numbered from 0)",
                                                   corner, vertices.size()));
        }
    }
}

std::shared_ptr<const FramePolygon> readJsonPolygon(Fields& fields) {
    FramePolygon polygon{.vertices = fields.need("vertices").listOf(&Value::vec2),
                         .texels = fields.need("verticesUV").listOf(&Value::vec2),
                         .triangles = {}};
    const Value triangles = fields.need("triangles");
    for (const Value& triangle : triangles.list()) {
        for (const Value& corner : triangle.tuple(3, 3, "a list of [a, b, c] vertex numbers"))
            polygon.triangles.push_back(corner.integer());
    }
    polygon.check(triangles.location());
    return std::make_shared<const FramePolygon>(std::move(polygon));
}

SpriteSheet readPlistSheet(const Source& source, Diagnostics& /*diagnostics*/) {
    const XmlFile file(source, "plist");
    const PlistDict top(file);
    const PlistDict metadata = top.has("metadata") ? top.dict("metadata") : top;
    const float format = metadata.number("format", 0);
    if (format < 0 || format > 3) throw InputError(metadata.location("format"), "only atlas formats 0 to 3 are read");

    SheetPage page{.image = imageOrDefault(metadata.text("textureFileName"), source)};
    // The engine passes over any other name, such as that of a GPU compression.
    for (const auto& [name, pixelFormat] : pixelFormatNames) {
        if (name == metadata.text("pixelFormat")) page.pixelFormat = pixelFormat;
    }
    for (const auto& [name, entry] : top.dict("frames").dicts()) {
        const FrameLayout frame = readPlistFrame(entry, static_cast<int>(format));
        page.frames.emplace_back(name, frame);
        for (const std::string& alias : entry.strings("aliases")) page.frames.emplace_back(alias, frame);
    }
    SpriteSheet sheet;
    sheet.pages.push_back(std::move(page));
    return sheet;
}

SpriteSheet readJsonSheet(const Source& source, Diagnostics& diagnostics) {
    const Json document = parseJson(source, diagnostics);
    ParseContext context{source.file, diagnostics};
    Fields top(Value(document, context, ""));

    SpriteSheet sheet;
    if (document.has("textures") && !document.has("frames")) {
        for (const Value& texture : top.list("textures")) {
            Fields page(texture);
            const Value frames = page.need("frames");
            sheet.pages.push_back(readJsonPage(frames, page.need("image").text()));
        }
    } else {
        sheet.pages.push_back(
            readJsonPage(top.need("frames"), imageOrDefault(document["meta"]["image"].text(), source)));
    }
    for (const Json& related : document["meta"]["related_multi_packs"].items())
        sheet.relatedSheets.push_back(related.text());
    return sheet;
}

}  // namespace quadshot
