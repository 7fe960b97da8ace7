#pragma once

#include "core/base/json.h"

namespace quadshot {

/// Makes one self-contained page of a template and its data. The templates' scripts put data on the page only as text.
std::string fillPage(std::string page, const Json& data);

}  // namespace quadshot
