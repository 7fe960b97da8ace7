#include "core/assets/plist.h"

#include <cmath>
#include <sstream>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {

PlistDict::PlistDict(const XmlFile& file, pugi::xml_node dict) : file_(&file), dict_(dict) {
    if (std::string_view(dict.name()) != "dict") file.fail(dict.empty() ? file.root() : dict, "expected a <dict>");
}

pugi::xml_node PlistDict::find(std::string_view key) const {
    for (const pugi::xml_node candidate : dict_.children("key")) {
        if (trimmed(candidate.child_value()) == key) return candidate.next_sibling();
    }
    return {};
}

pugi::xml_node PlistDict::need(std::string_view key) const {
    const pugi::xml_node value = find(key);
    if (!value) file_->fail(dict_, "missing key " + inQuotes(key));
    return value;
}

float PlistDict::toNumber(std::string_view key, std::string_view text) const {
    const std::optional<double> value = parseNumber(text);
    if (!value)
        throw InputError(location(key), fmt::format("in \"{}\", {} is not a number such as 1.5", key, inQuotes(text)));
    if (!limits::magnitude.allows(std::abs(*value))) limits::magnitude.refuse(std::abs(*value), location(key));
    return static_cast<float>(*value);
}

PlistDict PlistDict::dict(std::string_view key) const {
    return {*file_, need(key)};
}

std::string PlistDict::text(std::string_view key) const {
    return std::string(trimmed(find(key).child_value()));
}

bool PlistDict::flag(std::string_view key) const {
    return std::string_view(find(key).name()) == "true" || lowerCase(text(key)) == "true" || text(key) == "1";
}

float PlistDict::number(std::string_view key, std::optional<float> fallback) const {
    if (fallback && text(key).empty()) return *fallback;
    return toNumber(key, need(key).child_value());
}

std::vector<float> PlistDict::braced(std::string_view key, std::size_t count) const {
    std::string bare = need(key).child_value();
    std::erase_if(bare, [](char c) { return c == '{' || c == '}'; });
    const std::vector<std::string_view> parts = split(bare, ',');
    if (parts.size() != count) {
        throw InputError(location(key), fmt::format("\"{}\" must hold {} numbers, with a dot for decimals, not {}", key,
                                                    count, inQuotes(text(key))));
    }
    std::vector<float> numbers;
    numbers.reserve(count);
    for (const std::string_view part : parts) numbers.push_back(toNumber(key, part));
    return numbers;
}

std::vector<int> PlistDict::integers(std::string_view key) const {
    std::istringstream words(need(key).child_value());
    std::vector<int> numbers;
    for (std::string word; words >> word;) numbers.push_back(static_cast<int>(toNumber(key, word)));
    return numbers;
}

std::vector<std::string> PlistDict::strings(std::string_view key) const {
    std::vector<std::string> items;
    for (const pugi::xml_node item : find(key).children("string")) items.emplace_back(trimmed(item.child_value()));
    return items;
}

std::vector<std::pair<std::string, PlistDict>> PlistDict::dicts() const {
    std::vector<std::pair<std::string, PlistDict>> entries;
    for (const pugi::xml_node key : dict_.children("key")) {
        entries.emplace_back(trimmed(key.child_value()), PlistDict(*file_, key.next_sibling()));
    }
    return entries;
}

}  // namespace quadshot
