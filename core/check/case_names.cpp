#include "core/check/case_names.h"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"

namespace quadshot {
namespace {

constexpr std::string_view shownMark = "@show=";
constexpr std::string_view languageMark = "@lang=";
constexpr std::string_view deviceMark = "@device=";

std::string fitForFileName(std::string_view text) {
    std::string name;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        const bool isSpecial = byte < ' ' || std::string_view(R"(<>:"\|?*@%~.)").find(c) != std::string_view::npos;
        name += c == '/' ? "~" : isSpecial ? fmt::format("%{:02X}", byte) : std::string(1, c);
    }
    constexpr std::size_t longest = 100;
    if (name.size() <= longest) return name;
    constexpr std::size_t hashDigits = 16;
    std::size_t start = name.size() - longest + hashDigits;
    while (start < name.size() && !startsCharacter(name[start])) ++start;
    return fmt::format("{:016x}{}", stableHash(text), name.substr(start));
}

bool isVariant(std::string_view suffix) {
    if (suffix.starts_with(shownMark) || suffix.starts_with(languageMark) || suffix.starts_with(deviceMark))
        return suffix.find_first_of("./") == std::string_view::npos;
    // "@720x1280" is a size, and the "@2x" of a file's name is not.
    const auto isNumber = [](std::string_view text) {
        return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
    };
    const std::vector<std::string_view> sides = split(suffix.substr(1), 'x');
    return sides.size() == 2 && std::ranges::all_of(sides, isNumber);
}

}  // namespace

std::string shownSuffix(std::string_view path) {
    return std::string(shownMark) + fitForFileName(path.substr(path.starts_with('/') ? 1 : 0));
}

std::string languageSuffix(std::string_view language) {
    return std::string(languageMark) + fitForFileName(language);
}

std::string sizeSuffix(Size size) {
    return fmt::format("@{}x{}", size.width, size.height);
}

std::string deviceSuffix(std::string_view device) {
    return std::string(deviceMark) + fitForFileName(device);
}

std::string_view variantSuffixOf(std::string_view key) {
    std::string_view scene = key;
    for (std::size_t at = scene.rfind('@'); at != std::string_view::npos && isVariant(scene.substr(at));
         at = scene.rfind('@')) {
        // Only the last can be a size. One before it is part of the file's own name.
        if (scene.size() < key.size() && !namesShownNode(scene.substr(at)) && !namesLanguage(scene.substr(at))) break;
        scene = scene.substr(0, at);
    }
    return key.substr(scene.size());
}

std::string withoutVariantSuffix(std::string_view key) {
    return std::string(key.substr(0, key.size() - variantSuffixOf(key).size()));
}

bool namesShownNode(std::string_view suffix) {
    return suffix.find(shownMark) != std::string_view::npos;
}

bool namesDevice(std::string_view suffix) {
    return suffix.find(deviceMark) != std::string_view::npos;
}

bool namesLanguage(std::string_view suffix) {
    return suffix.find(languageMark) != std::string_view::npos;
}

}  // namespace quadshot
