#include "core/platform/system_fonts.h"

#include "core/base/text.h"

namespace quadshot {

const char* fontForGeneric(const std::string& family) {
    const std::string name = lowerCase(trimmed(family));
    return name == "serif"        ? "Liberation Serif"
           : name == "monospace"  ? "Liberation Mono"
           : name == "sans-serif" ? "Liberation Sans"
                                  : nullptr;
}

}  // namespace quadshot
