#pragma once

#include <optional>
#include <string>
#include <vector>

#include <pugixml.hpp>

#include "core/base/source.h"

namespace quadshot {

/// A parsed XML file whose faults are reported at their line. The source must outlive it.
class XmlFile {
public:
    /// Throws unless the file is well formed and its top element is `rootName`.
    XmlFile(const Source& source, std::string_view rootName);

    pugi::xml_node root() const { return document_.document_element(); }
    /// It takes the same short time anywhere in the file.
    SourceLocation location(pugi::xml_node node) const;
    [[noreturn]] void fail(pugi::xml_node node, const std::string& message) const;

    /// An attribute as a number. Without `fallback` it has to be there.
    double number(pugi::xml_node node, const char* name, std::optional<double> fallback = {}) const;
    int integer(pugi::xml_node node, const char* name, int min, std::optional<int> fallback = {}) const;

private:
    const Source& source_;
    pugi::xml_document document_;
    /// The positions of evenly spaced bytes, as far as location() has needed them.
    mutable std::vector<TextPosition> milestones_{{1, 1}};
};

}  // namespace quadshot
