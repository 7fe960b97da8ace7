#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/source.h"
#include "core/image/pixel_format.h"

namespace quadshot {

class Fields;

/// The triangles that are drawn in place of a frame's rectangle, which other frames may overlap.
struct FramePolygon {
    /// From the top left of the untrimmed picture.
    std::vector<Vec2> vertices;
    /// For each vertex, its place from the sheet's top left.
    std::vector<Vec2> texels;
    /// Three vertex numbers for each.
    std::vector<int> triangles;

    /// Throws an InputError unless the lists agree with each other and are within the limit.
    void check(const SourceLocation& location) const;
};

/// Reads "vertices", "verticesUV" and "triangles", as TexturePacker's JSON has them.
std::shared_ptr<const FramePolygon> readJsonPolygon(Fields& fields);

/// Where a picture lies in its sheet, and how it was trimmed.
struct FrameLayout {
    /// From the sheet's top left. The size is the upright picture's, also when it is stored rotated.
    Rect rect;
    /// Stored a quarter turn clockwise.
    bool rotated = false;
    /// The trimmed picture's centre minus the untrimmed one's, y up.
    Vec2 offset{};
    Vec2 sourceSize{};
    std::optional<Vec2> anchor{};
    /// Null for a rectangle.
    std::shared_ptr<const FramePolygon> polygon{};

    static FrameLayout untrimmed(Rect rect) { return {.rect = rect, .sourceSize = rect.size()}; }
};

/// One image of a sheet.
struct SheetPage {
    /// Relative to the sheet's file.
    std::string image;
    /// An alias is a frame of its own.
    std::vector<std::pair<std::string, FrameLayout>> frames{};
    std::optional<PixelFormat> pixelFormat{};
};

struct SpriteSheet {
    std::vector<SheetPage> pages;
    /// The other files of a multipack, relative to this one.
    std::vector<std::string> relatedSheets{};
};

/// Formats 0 to 3.
SpriteSheet readPlistSheet(const Source& source, Diagnostics& diagnostics);
/// TexturePacker's JSON: hash, array or multipack.
SpriteSheet readJsonSheet(const Source& source, Diagnostics& diagnostics);

}  // namespace quadshot
