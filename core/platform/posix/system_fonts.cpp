#include "core/platform/system_fonts.h"

#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include <fontconfig/fontconfig.h>

namespace quadshot {
namespace {

/// Tells for each installed font whether it has the character.
std::vector<bool> fontsWith(FcConfig* config, char32_t character) {
    std::vector<bool> hasIt;
    const FcFontSet* fonts = FcConfigGetFonts(config, FcSetSystem);
    for (int i = 0; fonts != nullptr && i < fonts->nfont; ++i) {
        FcCharSet* covered = nullptr;
        FcPatternGetCharSet(fonts->fonts[i], FC_CHARSET, 0, &covered);
        hasIt.push_back(FcCharSetHasChar(covered, character) == FcTrue);
    }
    return hasIt;
}

std::optional<SystemFont> askFontconfig(FcConfig* config, const FontRequest& request) {
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> pattern(FcPatternCreate(), FcPatternDestroy);
    // Naming the fallbacks keeps pictures the same on machines that have other fonts as well.
    const char* generic = fontForGeneric(request.family);
    for (const char* family :
         {generic != nullptr ? generic : request.family.c_str(), "Liberation Sans", "WenQuanYi Micro Hei"}) {
        FcPatternAddString(pattern.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(family));
    }
    FcPatternAddString(pattern.get(), FC_LANG, reinterpret_cast<const FcChar8*>("en"));
    FcPatternAddInteger(pattern.get(), FC_WEIGHT, request.bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
    FcPatternAddInteger(pattern.get(), FC_SLANT, request.italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
    FcPatternAddBool(pattern.get(), FC_OUTLINE, FcTrue);
    if (request.covering != 0) {
        const std::unique_ptr<FcCharSet, void (*)(FcCharSet*)> characters(FcCharSetCreate(), FcCharSetDestroy);
        FcCharSetAddChar(characters.get(), request.covering);
        FcPatternAddCharSet(pattern.get(), FC_CHARSET, characters.get());
    }
    FcConfigSubstitute(config, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());

    FcResult result{};
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> found(FcFontMatch(config, pattern.get(), &result),
                                                                 FcPatternDestroy);
    FcChar8* file = nullptr;
    FcChar8* family = nullptr;
    FcCharSet* covered = nullptr;
    FcBool hasOutlines = FcFalse;
    int index = 0;
    if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &file) != FcResultMatch) return std::nullopt;
    FcPatternGetString(found.get(), FC_FAMILY, 0, &family);
    FcPatternGetInteger(found.get(), FC_INDEX, 0, &index);
    FcPatternGetCharSet(found.get(), FC_CHARSET, 0, &covered);
    FcPatternGetBool(found.get(), FC_OUTLINE, 0, &hasOutlines);
    if (hasOutlines == FcFalse || (request.covering != 0 && FcCharSetHasChar(covered, request.covering) == FcFalse))
        return std::nullopt;
    const std::string name = family != nullptr ? reinterpret_cast<const char*>(family) : "";
    return SystemFont{reinterpret_cast<const char*>(file), index,
                      generic != nullptr && name == generic ? request.family : name};
}

struct FontCatalog {
    std::mutex mutex;
    std::unique_ptr<FcConfig, void (*)(FcConfig*)> config{FcInitLoadConfigAndFonts(), FcConfigDestroy};
    /// Matching is slow, and has one answer for all the characters that the same fonts have.
    std::map<std::pair<FontRequest, std::vector<bool>>, std::optional<SystemFont>> answers;
};

FontCatalog& fontCatalog() {
    static FontCatalog catalog;
    return catalog;
}

}  // namespace

void listSystemFonts() {
    fontCatalog();
}

std::optional<SystemFont> matchSystemFont(const FontRequest& request) {
    FontCatalog& catalog = fontCatalog();
    const std::scoped_lock lock(catalog.mutex);
    FcConfig* config = catalog.config.get();
    if (config == nullptr) return std::nullopt;
    if (request.covering == 0) return askFontconfig(config, request);
    const auto [answer, isNew] = catalog.answers.try_emplace(
        {FontRequest{request.family, request.bold, request.italic}, fontsWith(config, request.covering)});
    if (isNew) answer->second = askFontconfig(config, request);
    return answer->second;
}

}  // namespace quadshot
