#pragma once

#include <memory>
#include <string_view>

#include "core/render/cpu/backend_entry.h"
#include "gl/backends.h"

namespace quadshot::testing {

/// Cocos2d-x's pictures were made with this. Another Mesa or CPU rounds differently.
constexpr std::string_view referenceRenderer = "llvmpipe (LLVM 15.0.6, 256 bits), Mesa 22.3.6, x86-64 sse4.1 avx2 fma";

inline std::unique_ptr<Backend> openBackend(std::string_view name = "auto") {
    std::vector<BackendEntry> entries = gl::backends();
    if (name == "cpu") entries = {cpu::backendEntry(CoreUse::Shared)};
    return BackendRegistry(entries, CoreUse::Shared).open(name);
}

}  // namespace quadshot::testing
