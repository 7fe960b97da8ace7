#include "core/assets/xml.h"

#include <cmath>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {

XmlFile::XmlFile(const Source& source, std::string_view rootName) : source_(source) {
    limits::xmlBytes.check(source.bytes.size(), {source.file});
    if (source.bytes.starts_with("bplist")) {
        throw InputError({source.file}, "a binary plist is not read; convert it with `plutil -convert xml1`");
    }
    const pugi::xml_parse_result result = document_.load_buffer(source.bytes.data(), source.bytes.size());
    if (!result) {
        throw InputError({source.file, positionAt(source.bytes, static_cast<std::size_t>(result.offset))},
                         "not valid XML: " + lowerCase(result.description()));
    }
    if (root().name() != rootName)
        fail(root(), fmt::format("expected <{}>, not <{}>", rootName, shortened(root().name())));
}

SourceLocation XmlFile::location(pugi::xml_node node) const {
    constexpr std::size_t spacing = 512;
    const std::ptrdiff_t nameOffset = node.offset_debug();
    if (nameOffset <= 0) return {source_.file};
    const std::string_view before =
        withoutByteOrderMark(std::string_view(source_.bytes).substr(0, static_cast<std::size_t>(nameOffset - 1)));
    const std::size_t nearest = before.size() / spacing;
    for (std::size_t last = milestones_.size() - 1; last < nearest; ++last)
        milestones_.push_back(positionAfter(before.substr(last * spacing, spacing), milestones_[last]));
    return {source_.file, positionAfter(before.substr(nearest * spacing), milestones_[nearest])};
}

void XmlFile::fail(pugi::xml_node node, const std::string& message) const {
    throw InputError(location(node), message);
}

double XmlFile::number(pugi::xml_node node, const char* name, std::optional<double> fallback) const {
    const pugi::xml_attribute attribute = node.attribute(name);
    if (!attribute && fallback) return *fallback;
    if (!attribute) fail(node, fmt::format("<{}> has no attribute \"{}\"", node.name(), name));
    const std::optional<double> value = parseNumber(attribute.value());
    if (!value)
        fail(node, fmt::format("\"{}\" must be a number such as 1.5, not {}", name, inQuotes(attribute.value())));
    if (!limits::magnitude.allows(std::abs(*value))) limits::magnitude.refuse(std::abs(*value), location(node));
    return *value;
}

int XmlFile::integer(pugi::xml_node node, const char* name, int min, std::optional<int> fallback) const {
    const double value = number(node, name, fallback);
    if (value != std::floor(value)) fail(node, fmt::format("\"{}\" must be a whole number, not {}", name, value));
    if (value < min) fail(node, fmt::format("\"{}\" must be {} or more, not {}", name, min, value));
    return static_cast<int>(value);
}

}  // namespace quadshot
