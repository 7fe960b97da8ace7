// The package's own fonts are chosen as Fontconfig chooses among them, so that a picture is the same as on Linux.

#include "core/platform/system_fonts.h"

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <hb.h>

#include "core/base/text.h"
#include "core/platform/disk.h"
#include "core/platform/node/host.h"

namespace quadshot {
namespace {

struct BundledFamily {
    std::string_view name;
    std::array<std::string_view, 2> otherNames;
    /// The name has {} in place of the style, if the family has styles.
    std::string_view file;
    int faceIndex = 0;

    bool isCalled(std::string_view wanted) const {
        const auto plain = [](std::string_view text) {
            std::string letters = lowerCase(text);
            std::erase(letters, ' ');
            return letters;
        };
        const auto fits = [&](std::string_view own) { return !own.empty() && plain(own) == plain(wanted); };
        return fits(name) || std::ranges::any_of(otherNames, fits);
    }
};

/// These are in the order in which they supply a character that the wanted family lacks.
constexpr std::array<BundledFamily, 6> bundledFamilies{{
    {"Liberation Sans", {}, "LiberationSans-{}.ttf"},
    {"WenQuanYi Micro Hei", {"文泉驿微米黑", "文泉驛微米黑"}, "wqy-microhei.ttc"},
    {"WenQuanYi Micro Hei Mono", {"文泉驿等宽微米黑", "文泉驛等寬微米黑"}, "wqy-microhei.ttc", 1},
    {"Liberation Serif", {"Times New Roman"}, "LiberationSerif-{}.ttf"},
    {"Liberation Mono", {"Courier New"}, "LiberationMono-{}.ttf"},
    {"Liberation Sans Narrow", {"Arial Narrow"}, "LiberationSansNarrow-{}.ttf"},
}};

/// This holds the characters that one face has.
class FaceCharacters {
public:
    FaceCharacters(const Path& file, int faceIndex) : characters_(hb_set_create(), hb_set_destroy) {
        const std::string bytes = readFile(file).bytes;
        const std::shared_ptr<hb_blob_t> blob(hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()),
                                                             HB_MEMORY_MODE_READONLY, nullptr, nullptr),
                                              hb_blob_destroy);
        const std::shared_ptr<hb_face_t> face(hb_face_create(blob.get(), static_cast<unsigned>(faceIndex)),
                                              hb_face_destroy);
        hb_face_collect_unicodes(face.get(), characters_.get());
    }

    bool has(char32_t character) const { return hb_set_has(characters_.get(), character) != 0; }

private:
    std::unique_ptr<hb_set_t, void (*)(hb_set_t*)> characters_;
};

}  // namespace

void listSystemFonts() {}

std::optional<SystemFont> matchSystemFont(const FontRequest& request) {
    static const Path folder = host::reply(host::fontFolder());
    static std::map<std::pair<Path, int>, FaceCharacters> faces;
    const char* generic = fontForGeneric(request.family);
    std::vector families(bundledFamilies.begin(), bundledFamilies.end());
    std::ranges::stable_partition(families, [&](const BundledFamily& family) {
        return family.isCalled(generic != nullptr ? generic : request.family);
    });

    const char* style = request.bold ? (request.italic ? "BoldItalic" : "Bold") : request.italic ? "Italic" : "Regular";
    for (const BundledFamily& family : families) {
        const Path file = folder / fmt::format(fmt::runtime(family.file), style);
        const auto characters = [&]() -> const FaceCharacters& {
            return faces.try_emplace({file, family.faceIndex}, file, family.faceIndex).first->second;
        };
        if (request.covering != 0 && !characters().has(request.covering)) continue;
        const bool standsForGeneric = generic != nullptr && family.name == generic;
        return SystemFont{file.string(), family.faceIndex,
                          standsForGeneric ? request.family : std::string(family.name)};
    }
    return std::nullopt;
}

}  // namespace quadshot
