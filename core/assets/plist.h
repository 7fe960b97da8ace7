#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/assets/xml.h"

namespace quadshot {

/// A <dict> of a property list. As in the engine, a number may be written as a string.
class PlistDict {
public:
    PlistDict(const XmlFile& file, pugi::xml_node dict);
    /// The file's top dictionary.
    explicit PlistDict(const XmlFile& file) : PlistDict(file, file.root().first_child()) {}

    bool has(std::string_view key) const { return !find(key).empty(); }
    PlistDict dict(std::string_view key) const;
    std::string text(std::string_view key) const;
    bool flag(std::string_view key) const;
    float number(std::string_view key, std::optional<float> fallback = {}) const;
    /// The numbers of a string such as "{{1, 2}, {3, 4}}".
    std::vector<float> braced(std::string_view key, std::size_t count) const;
    /// The numbers of a string such as "1 2 3", each without its fraction.
    std::vector<int> integers(std::string_view key) const;
    std::vector<std::string> strings(std::string_view key) const;
    std::vector<std::pair<std::string, PlistDict>> dicts() const;

    SourceLocation location(std::string_view key) const { return file_->location(has(key) ? find(key) : dict_); }

private:
    pugi::xml_node find(std::string_view key) const;
    pugi::xml_node need(std::string_view key) const;
    float toNumber(std::string_view key, std::string_view text) const;

    const XmlFile* file_;
    pugi::xml_node dict_;
};

}  // namespace quadshot
