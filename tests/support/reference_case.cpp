#include "tests/support/reference_case.h"

#include <set>

#include <fmt/core.h>

#include "core/image/decode.h"
#include "core/platform/disk.h"
#include "tests/support/test_scene.h"

namespace quadshot::testing {
namespace {

/// At most `share` of the cells, each `cell` pixels square, may be off by more than `levels` on average.
struct AllowedError {
    int cell;
    int levels;
    double share;
};

constexpr AllowedError sameRasteriser{.cell = 1, .levels = 2, .share = 0.0004};
constexpr AllowedError otherGlyphEdges{.cell = 4, .levels = 32, .share = 0.002};
/// Creator's pictures come from a browser.
constexpr AllowedError otherRasteriser{.cell = 1, .levels = 14, .share = 0.0003};

glm::ivec4 channelsOf(Color color) {
    return {color.r, color.g, color.b, color.a};
}

double shareOfCellsOff(const Image& expected, const Image& actual, const AllowedError& allowed) {
    const int cell = allowed.cell;
    const Size cells{expected.size().width / cell, expected.size().height / cell};
    double off = 0;
    for (int row = 0; row < cells.height; ++row) {
        for (int column = 0; column < cells.width; ++column) {
            glm::ivec4 sum(0);
            for (int i = 0; i < cell * cell; ++i) {
                const int x = column * cell + i % cell;
                const int y = row * cell + i / cell;
                if (actual.at(x, y) != expected.at(x, y))
                    sum += channelsOf(actual.at(x, y)) - channelsOf(expected.at(x, y));
            }
            off += sum != glm::ivec4(0) &&
                   glm::any(glm::greaterThan(glm::abs(sum), glm::ivec4(allowed.levels * cell * cell)));
        }
    }
    return off / static_cast<double>(cells.area());
}

/// The largest standard deviation of a colour channel.
double contrastOf(const Image& image) {
    glm::dvec3 sum(0);
    glm::dvec3 squares(0);
    for (const Color pixel : image.pixels()) {
        const glm::dvec3 value(channelsOf(pixel));
        sum += value;
        squares += value * value;
    }
    const auto count = static_cast<double>(image.size().area());
    const glm::dvec3 variance = squares / count - sum * sum / (count * count);
    return std::sqrt(std::max({variance.r, variance.g, variance.b, 0.0}));
}

std::vector<PixelBox> boxesInside(Size size, const Json& list) {
    std::vector<PixelBox> boxes;
    for (const Json& item : list.items()) {
        const int x = item.at(0).integer();
        const int y = item.at(1).integer();
        const PixelBox box =
            PixelBox{x, y, x + item.at(2).integer(), y + item.at(3).integer()}.intersect(PixelBox::of(size));
        if (!box.empty()) boxes.push_back(box);
    }
    return boxes;
}

}  // namespace

std::vector<std::string> ReferenceCase::pictureFaults(const Image& actual) const {
    const Image wanted = decodeImage(readFile(picture));
    if (actual.size() != wanted.size()) return {"the sizes differ"};
    const std::string& kind = expected["pixels"].text();
    std::vector<std::string> faults;
    if (kind == "none") {
        if (actual == Image(actual.size(), actual.at(0, 0))) faults.emplace_back("the picture is blank");
        return faults;
    }

    // A browser's glyphs are not ours, so a text box has only to hold some text.
    for (const PixelBox& box : boxesInside(actual.size(), expected["textBoxes"])) {
        if (contrastOf(actual.cropped(box)) < contrastOf(wanted.cropped(box)) / 3 - 1)
            faults.push_back(fmt::format("no text at {}, {}", box.x0, box.y0));
    }
    Image compared = actual;
    for (const char* key : {"textBoxes", "ignoreBoxes"}) {
        for (const PixelBox& box : boxesInside(actual.size(), expected[key]))
            compared.paste(wanted.cropped(box), box.x0, box.y0);
    }
    const AllowedError& allowed = isFromEditor() ? otherRasteriser : kind == "text" ? otherGlyphEdges : sameRasteriser;
    if (const double off = shareOfCellsOff(wanted, compared, allowed); off > allowed.share)
        faults.push_back(fmt::format("{:.3f}% is off by more than {} levels", off * 100, allowed.levels));
    return faults;
}

std::vector<ReferenceCase> referenceCases() {
    std::set<Path> folders{sourcePath("tests/conformance")};
    for (const auto& entry : std::filesystem::directory_iterator(sourcePath("tests/references"))) {
        if (entry.is_directory()) folders.insert(entry.path());
    }
    std::vector<ReferenceCase> cases;
    for (const Path& folder : folders) {
        Diagnostics diagnostics;
        const Json index = parseJson(readFile(folder / "expected.json"), diagnostics);
        for (const auto& [name, entry, position] : index.members()) {
            if (entry.has("scene")) {
                cases.push_back({name, folder / entry["scene"].text(), folder / "expected" / (name + ".png"), entry});
            } else {
                cases.push_back({name, folder / (name + ".json"), folder / (name + ".png"), entry});
            }
        }
    }
    return cases;
}

}  // namespace quadshot::testing
