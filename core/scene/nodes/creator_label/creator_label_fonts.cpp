#include <bitset>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/scene/nodes/creator_label/creator_label.h"
#include "core/text/characters.h"

namespace quadshot {

void CreatorLabelProps::findFaces(SceneAssets& assets, const std::function<SourceLocation()>& label) {
    Diagnostics& diagnostics = assets.diagnostics();
    const std::vector<Path> ownFiles = assets.fontFamilies().filesFor({fontFamily, faces.bold, faces.italic});
    const auto add = [&](char32_t covering) {
        for (const Path& file : ownFiles) {
            const std::shared_ptr<const FontFace> face = assets.store().font(file);
            if (covering != 0 && face->glyphIndex(covering) == 0) continue;
            faces.faces.push_back(assets.use(face));
            return true;
        }
        const MatchedFont& match = assets.store().systemFont({fontFamily, faces.bold, faces.italic, covering});
        if (!match.face) return false;
        faces.faces.push_back(assets.use(match.face));
        if (covering == 0 && lowerCase(match.family) != lowerCase(fontFamily)) {
            diagnostics.note(
                Warning::SubstitutedFont, {assets.scene().file},
                fmt::format("the system font {} is not installed; {} stands in", inQuotes(fontFamily), match.family));
        }
        return true;
    };
    faces.faces.clear();
    if (fontFile) faces.faces.push_back(assets.use(fontFile));
    if (!fontFile && !add(0))
        throw EnvironmentError("no system font is installed; install fonts-liberation and fonts-wqy-microhei");
    // A long text has few different characters, and nearly all of those are below this.
    std::bitset<0x10000> seen;
    const auto cover = [&](char32_t code) {
        if (code < seen.size() && seen[code]) return;
        if (code < seen.size()) seen[code] = true;
        if (isSpace(code) || faces.faceWith({&code, 1}) != nullptr || add(code)) return;
        if (diagnostics.wants(Warning::MissingGlyph))
            diagnostics.warn(Warning::MissingGlyph, label(), missingGlyphMessage(code, "any installed font"));
    };
    const std::u32string characters = labelCharacters(text);
    for (std::u32string_view rest = characters; !rest.empty();) {
        const std::u32string_view letter = FontStack::firstLetter(rest);
        if (letter.size() == 1) {
            cover(letter[0]);
        } else if (faces.faceWith(letter) == nullptr) {
            std::ranges::for_each(composeAccents(letter), cover);
        }
        rest.remove_prefix(letter.size());
    }
}

}  // namespace quadshot
