#include "core/platform/portable_name.h"

#include <iterator>

#include <fmt/core.h>
#include <hb.h>
#include <utf8.h>

#include "core/base/text.h"

namespace quadshot {

std::string portableName(std::string_view name) {
    std::string escaped;
    while (!name.empty()) {
        const auto valid = static_cast<std::size_t>(utf8::find_invalid(name.begin(), name.end()) - name.begin());
        escaped += valid > 0 ? std::string(name.substr(0, valid))
                             : fmt::format("%{:02X}", static_cast<unsigned char>(name[0]));
        name.remove_prefix(valid > 0 ? valid : 1);
    }
    std::u32string composed;
    for (const char32_t code : toCodePoints(escaped)) {
        hb_codepoint_t pair = 0;
        const bool composes =
            !composed.empty() && hb_unicode_compose(hb_unicode_funcs_get_default(), composed.back(), code, &pair) != 0;
        if (composes) composed.pop_back();
        composed += composes ? static_cast<char32_t>(pair) : code;
    }
    return toUtf8(composed);
}

}  // namespace quadshot
