#pragma once

#include "core/base/fields.h"
#include "core/runtime/scheduler.h"

namespace quadshot {

Component readComponent(const Value& value);

}  // namespace quadshot
