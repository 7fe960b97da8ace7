#include "tests/support/reference_case.h"

#include <algorithm>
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

/// Gives the largest standard deviation of a colour channel.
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

/// Gives the box around the pixels of the box that differ from the picture's corner by more than 64 levels.
PixelBox inkIn(const Image& image, const PixelBox& box) {
    const glm::ivec3 background(channelsOf(image.at(0, 0)));
    PixelBox ink{box.x1, box.y1, box.x0, box.y0};
    for (int y = box.y0; y < box.y1; ++y) {
        for (int x = box.x0; x < box.x1; ++x) {
            const glm::ivec3 off = glm::abs(glm::ivec3(channelsOf(image.at(x, y))) - background);
            if (std::max({off.r, off.g, off.b}) > 64)
                ink = {std::min(ink.x0, x), std::min(ink.y0, y), std::max(ink.x1, x + 1), std::max(ink.y1, y + 1)};
        }
    }
    return ink;
}

/// The text boxes are those of the labels, in their order.
void addInkFaults(const Image& actual, const std::vector<PixelBox>& textBoxes, const Json& labels,
                  std::vector<std::string>& faults) {
    for (std::size_t i = 0; i < labels.items().size(); ++i) {
        const Json& wanted = labels.at(i)["ink"];
        const glm::ivec2 corner(wanted.at(0).integer(), wanted.at(1).integer());
        const glm::ivec2 size(wanted.at(2).integer(), wanted.at(3).integer());
        const PixelBox ink = inkIn(actual, textBoxes.at(i));
        const glm::ivec4 off = glm::ivec4(ink.x0, ink.y0, ink.x1, ink.y1) - glm::ivec4(corner, corner + size);
        if (glm::any(glm::greaterThan(glm::abs(off), glm::ivec4(1))))
            faults.push_back(fmt::format("the ink of {} is off by {}, {}, {}, {}", labels.at(i)["node"].text(), off.x,
                                         off.y, off.z, off.w));
    }
}

/// Tells whether the pixel's colour is far from all that `other` has within 2 pixels of it.
bool isStray(const Image& one, const Image& other, int x, int y) {
    const PixelBox around = PixelBox{x - 2, y - 2, x + 3, y + 3}.intersect(PixelBox::of(other.size()));
    glm::ivec4 least(255);
    glm::ivec4 most(0);
    for (int row = around.y0; row < around.y1; ++row) {
        for (int column = around.x0; column < around.x1; ++column) {
            least = glm::min(least, channelsOf(other.at(column, row)));
            most = glm::max(most, channelsOf(other.at(column, row)));
        }
    }
    const glm::ivec4 own = channelsOf(one.at(x, y));
    return glm::clamp(own, least - 80, most + 80) != own;
}

int straysIn(const Image& one, const Image& other, const PixelBox& box) {
    int strays = 0;
    for (int y = box.y0; y < box.y1; ++y) {
        for (int x = box.x0; x < box.x1; ++x)
            strays += one.at(x, y) != other.at(x, y) && (isStray(one, other, x, y) || isStray(other, one, x, y));
    }
    return strays;
}

}  // namespace

Json ReferenceCase::labels() const {
    const Path file = Path(picture).replace_extension(".json");
    if (!name.starts_with("text-") || !isFromEditor() || !std::filesystem::exists(file)) return {};
    Diagnostics diagnostics;
    return parseJson(readFile(file), diagnostics);
}

std::vector<std::string> ReferenceCase::pictureFaults(const Image& actual) const {
    const Image wanted = decodeImage(readFile(picture));
    if (actual.size() != wanted.size()) return {"the sizes differ"};
    const std::string& kind = expected["pixels"].text();
    std::vector<std::string> faults;
    if (kind == "none") {
        if (actual == Image(actual.size(), actual.at(0, 0))) faults.emplace_back("the picture is blank");
        return faults;
    }

    Image compared = actual;
    const auto leaveOut = [&](const PixelBox& box) { compared.paste(wanted.cropped(box), box.x0, box.y0); };
    std::ranges::for_each(boxesInside(actual.size(), expected["ignoreBoxes"]), leaveOut);

    // A browser draws the edges of letters differently, so text is held by its shape and not by its levels.
    const std::vector<PixelBox> textBoxes = boxesInside(actual.size(), expected["textBoxes"]);
    addInkFaults(actual, textBoxes, labels(), faults);
    for (const PixelBox& box : textBoxes) {
        if (contrastOf(actual.cropped(box)) < contrastOf(wanted.cropped(box)) / 3 - 1)
            faults.push_back(fmt::format("no text at {}, {}", box.x0, box.y0));
        if (const int strays = straysIn(compared, wanted, box); strays > 10)
            faults.push_back(fmt::format("the text at {}, {} has {} stray pixels", box.x0, box.y0, strays));
    }
    std::ranges::for_each(textBoxes, leaveOut);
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
