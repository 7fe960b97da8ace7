#pragma once

#include <memory>
#include <string_view>

#include "gl/backends.h"

namespace quadshot::testing {

inline std::unique_ptr<Backend> openBackend(std::string_view name = "auto") {
    return BackendRegistry(gl::backends(), CoreUse::Shared).open(name);
}

}  // namespace quadshot::testing
