#pragma once

#include "core/assets/xml.h"

namespace quadshot::studio {

/// Throws unless it is the XML of a .csd.
std::unique_ptr<XmlFile> parseSource(const Source& source);

}  // namespace quadshot::studio
