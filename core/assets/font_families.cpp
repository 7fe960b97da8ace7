#include "core/assets/font_families.h"

#include "core/base/text.h"

namespace quadshot {
namespace {

constexpr std::array<std::string_view, 4> fontStyleNames{"regular", "bold", "italic", "boldItalic"};
constexpr std::size_t boldBit = 1;
constexpr std::size_t italicBit = 2;

}  // namespace

FontFamilies::FontFamilies(const Value& value, const Path& folder, const AssetStore& store) {
    const auto locate = [&](const Value& name) { return store.locate(folder, name.text(), name.location()); };
    const auto readFiles = [&](const Value& names) {
        if (names.json().isText()) return std::vector{locate(names)};
        names.tuple(1, SIZE_MAX, "a font file, or a list of them");
        return names.listOf(locate);
    };
    for (const auto& [family, given] : value.entries()) {
        Styles& styles = families_[lowerCase(trimmed(family))];
        if (!given.json().isObject()) {
            styles[0] = readFiles(given);
            continue;
        }
        Fields fields(given);
        fields.need(fontStyleNames[0]);
        for (std::size_t i = 0; i < styles.size(); ++i) fields.read(fontStyleNames[i], styles[i], readFiles);
        fields.finish("a family of \"fonts\"");
    }
}

std::vector<Path> FontFamilies::filesFor(const FontRequest& request) const {
    const std::size_t wanted = (request.bold ? boldBit : 0) | (request.italic ? italicBit : 0);
    std::vector<Path> files;
    // As in CSS, a label may name several families.
    const std::string names = lowerCase(request.family) + ",*";
    for (const std::string_view name : split(names, ',')) {
        const auto family = families_.find(std::string(trimmed(name)));
        if (family == families_.end()) continue;
        for (const std::size_t style : {wanted, wanted & boldBit, wanted & italicBit, std::size_t{0}})
            files.insert(files.end(), family->second[style].begin(), family->second[style].end());
    }
    return files;
}

}  // namespace quadshot
