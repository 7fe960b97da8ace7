#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/base/source.h"
#include "core/skeleton/spine/shared_names.h"

namespace quadshot::spine {

struct AtlasPage {
    /// The path is relative to the atlas.
    std::string image;
    bool isNearest = false;
    bool repeats = false;
    /// It is 0 if the atlas gives none.
    Point size{};
};

struct AtlasRegion {
    std::uint32_t page = 0;
    /// The corner is in texels, from the page's top left.
    Point corner{};
    /// This is the trimmed size, before the picture was turned.
    Point size{};
    Point untrimmedSize{};
    /// The offset is measured from the untrimmed picture's bottom left.
    Point offset{};
    int degrees = 0;

    /// `uv` is a point of the untrimmed picture, from (0, 0) at its top left to (1, 1).
    Point texelOf(Point uv) const;
};

/// This holds the .atlas file that Spine's packer writes, in the form of 3.x or of 4.x.
struct Atlas {
    std::vector<AtlasPage> pages;
    std::unordered_map<std::string, AtlasRegion> regions;
};

Atlas readAtlas(const Source& source, Diagnostics& diagnostics);

}  // namespace quadshot::spine
