#pragma once

#include <memory>

#include "core/runtime/action_reader.h"

namespace quadshot {

std::unique_ptr<Action> makeSpawn(const ActionSource& source);

}  // namespace quadshot
