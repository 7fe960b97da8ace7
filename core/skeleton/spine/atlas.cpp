#include "core/skeleton/spine/atlas.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot::spine {
namespace {

class AtlasReader {
public:
    explicit AtlasReader(const Source& source) : source_(source) {}

    Atlas read() && {
        std::string_view rest = withoutByteOrderMark(source_.bytes);
        while (!rest.empty()) {
            const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
            ++line_;
            readLine(trimmed(rest.substr(0, end)));
            rest.remove_prefix(std::min(rest.size(), end + (rest.substr(end).starts_with("\r\n") ? 2 : 1)));
        }
        endRegion();
        if (atlas_.pages.empty()) throw InputError({source_.file}, "the atlas names no page");
        return std::move(atlas_);
    }

private:
    SourceLocation here() const { return {source_.file, {line_, 1}}; }

    /// A region's name may have a colon in it, and Spine 4 lets users add keys whose values are numbers.
    static bool isEntry(std::string_view key, std::string_view value) {
        constexpr auto keys =
            std::to_array<std::string_view>({"size", "format", "filter", "repeat", "pma", "scale", "rotate", "xy",
                                             "bounds", "orig", "offset", "offsets", "index", "split", "pad"});
        return std::ranges::count(keys, key) > 0 || parseNumber(value.substr(0, value.find(','))).has_value();
    }

    void readLine(std::string_view line) {
        const std::size_t colon = line.find(':');
        const std::string_view key = trimmed(line.substr(0, colon));
        const std::string_view value = trimmed(line.substr(colon + 1));
        if (line.empty()) {
            endRegion();
            isInPage_ = false;
        } else if (colon != std::string_view::npos && isEntry(key, value)) {
            if (regionName_) return readRegionEntry(key, value);
            if (isInPage_) readPageEntry(key, value);
        } else if (!isInPage_) {
            limits::skeletonParts.check(atlas_.pages.size() + 1, here());
            atlas_.pages.push_back({std::string(line)});
            isInPage_ = true;
        } else {
            endRegion();
            regionName_ = line;
            region_ = {.page = static_cast<std::uint32_t>(atlas_.pages.size() - 1)};
        }
    }

    void endRegion() {
        if (!regionName_) return;
        if (region_.untrimmedSize == Point(0)) region_.untrimmedSize = region_.size;
        if (!limits::skeletonPictures.allows(static_cast<double>(atlas_.regions.size() + 1)))
            limits::skeletonPictures.check(atlas_.regions.size() + 1, here());
        atlas_.regions.try_emplace(std::string(*regionName_), region_);
        regionName_.reset();
    }

    void readPageEntry(std::string_view key, std::string_view value) {
        AtlasPage& page = atlas_.pages.back();
        // Of "minifying, magnifying", the second counts.
        if (key == "filter") page.isNearest = lowerCase(value).ends_with("nearest");
        if (key == "repeat") page.repeats = value != "none";
        if (key != "size") return;
        const std::vector<double> numbers = readNumbers(key, value, 2);
        page.size = {numbers[0], numbers[1]};
    }

    void readRegionEntry(std::string_view key, std::string_view value) {
        const auto readPairs = [&](std::initializer_list<Point*> targets) {
            const std::vector<double> numbers = readNumbers(key, value, targets.size() * 2);
            auto next = numbers.begin();
            for (Point* target : targets) *target = {*next++, *next++};
        };
        if (key == "xy") readPairs({&region_.corner});
        if (key == "size") readPairs({&region_.size});
        if (key == "bounds") readPairs({&region_.corner, &region_.size});
        if (key == "orig") readPairs({&region_.untrimmedSize});
        if (key == "offset") readPairs({&region_.offset});
        if (key == "offsets") readPairs({&region_.offset, &region_.untrimmedSize});
        if (key != "rotate") return;
        const std::string word = lowerCase(value);
        region_.degrees = word == "true" ? 90 : word == "false" ? 0 : static_cast<int>(readNumbers(key, value, 1)[0]);
    }

    std::vector<double> readNumbers(std::string_view key, std::string_view value, std::size_t count) const {
        std::vector<double> numbers;
        const std::vector<std::string_view> parts = split(value, ',');
        for (const std::string_view part : parts) {
            const std::optional<double> number = parseNumber(part);
            if (number && limits::magnitude.allows(std::max(*number, -*number))) numbers.push_back(*number);
        }
        if (numbers.size() != count || parts.size() != count)
            throw InputError(
                here(), fmt::format("{} must be {}, not {}", inQuotes(key), counted(count, "number"), inQuotes(value)));
        return numbers;
    }

    const Source& source_;
    Atlas atlas_;
    int line_ = 0;
    bool isInPage_ = false;
    std::optional<std::string_view> regionName_;
    AtlasRegion region_;
};

}  // namespace

Point AtlasRegion::texelOf(Point uv) const {
    const double x = uv.x * untrimmedSize.x - offset.x;
    const double y = uv.y * untrimmedSize.y - (untrimmedSize.y - offset.y - size.y);
    switch (degrees) {
        case 90: return corner + Point(y, size.x - x);
        case 180: return corner + Point(size.x - x, size.y - y);
        case 270: return corner + Point(size.y - y, x);
        default: return corner + Point(x, y);
    }
}

Atlas readAtlas(const Source& source, Diagnostics& /*diagnostics*/) {
    return AtlasReader(source).read();
}

}  // namespace quadshot::spine
