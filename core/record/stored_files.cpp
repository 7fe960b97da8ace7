#include "core/record/stored_files.h"

#include <fmt/core.h>

#include "core/assets/font_face.h"
#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot::record {

StoredFiles::StoredFiles(const Dump& dump, const Path& folder) {
    std::map<std::uint64_t, int> copies;
    int number = 0;
    for (const Json& texture : dump.json["textures"].items()) {
        if (texture["png"].isText()) {
            std::string bytes = dump.pngIn(texture["png"]);
            const std::uint64_t hash = stableHash(bytes);
            // Two textures do not batch, even if their pixels are the same.
            const int copy = ++copies[hash];
            images[number] =
                folder / fmt::format("image-{:016x}{}.png", hash, copy > 1 ? fmt::format("-{}", copy) : "");
            contents[images[number]] = std::move(bytes);
        }
        ++number;
    }
    const Json& fontFiles = dump.json["fontFiles"];
    limits::dumpTextures.check(fontFiles.members().size(), {dump.file, fontFiles.position});
    for (const Json::Member& font : fontFiles.members()) {
        std::string bytes = fromBase64(font.value.text());
        // Opening it shows that it is a font.
        const FontFace face({fmt::format("{}: the font {}", dump.file, inQuotes(font.key)), bytes}, 0);
        fonts[font.key] = folder / fmt::format("font-{:016x}.ttf", stableHash(bytes));
        contents[fonts[font.key]] = std::move(bytes);
    }
}

}  // namespace quadshot::record
