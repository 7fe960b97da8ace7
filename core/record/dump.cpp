#include "core/record/dump.h"

#include <fmt/core.h>

#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/image/decode.h"
#include "core/image/encode.h"

namespace quadshot::record {
namespace {

std::string asFileName(std::string_view wanted) {
    constexpr std::size_t longest = 60;
    std::u32string name = toCodePoints(wanted).substr(0, longest);
    for (char32_t& code : name) {
        constexpr char32_t firstPrintableBeyondAscii = 0xA1;
        const bool isPlain =
            (code >= '0' && code <= '9') || (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z');
        const bool isInside = &code != &name.front() && &code != &name.back();
        if (!isPlain && code < firstPrintableBeyondAscii && code != '_' && !(isInside && (code == ' ' || code == '.')))
            code = '-';
    }
    return name.empty() ? "screen" : toUtf8(name);
}

}  // namespace

Dump::Dump(Source source, Diagnostics& diagnostics)
    : file(source.file), json(parseJson(std::move(source), diagnostics)) {
    if (!json["dump"].isNumber())
        throw InputError(
            {file, json.position},
            "this is not a dump of a running game; `quadshot record --script` prints the script that saves one");
    ParseContext context{file, diagnostics};
    Fields fields(Value(json, context, ""));
    if (const Value version = fields.need("dump"); version.integer(1) > 1)
        version.fail("this dump needs a newer quadshot");
    name = asFileName(json["name"].isText() ? json["name"].text() : json["sceneName"].text());
    const Value version = fields.need("engine");
    engine = shortened(version.text());
    isCreator3 = engine.starts_with("3.");
    if (!isCreator3 && !engine.starts_with("2.4"))
        version.fail(
            fmt::format("the game runs on Creator {}, and only 2.4 and 3.x can be recorded", printable(engine)));
    scene = fields.need("scene").text();
    size = fields.need("size").pixelSize();
    drawCalls = fields.need("drawCalls").integer(0);
    for (const Value& count : fields.list("draws")) draws.push_back(count.integer(0));
    dynamicAtlas = fields.flag("dynamicAtlas");
    fields.need("entries").list();
    const Json& textures = json["textures"];
    limits::dumpTextures.check(textures.items().size(), {file, textures.position});
}

std::string Dump::pngIn(const Json& text) const {
    return encodePng(decodeImage(
        {fmt::format("{}:{}:{}", file, text.position.line, text.position.column), fromBase64(text.text())}));
}

}  // namespace quadshot::record
