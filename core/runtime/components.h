#pragma once

#include "core/base/fields.h"
#include "core/scene/component.h"

namespace quadshot {

Component readComponent(const Value& value);

}  // namespace quadshot
