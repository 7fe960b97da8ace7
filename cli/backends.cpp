#include "cli/backends.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/render/cpu/backend_entry.h"

#ifdef QUADSHOT_WITH_GL
#include "gl/backends.h"
#endif

namespace quadshot::cli {

BackendRegistry availableBackends(CoreUse cores) {
    std::vector<BackendEntry> entries;
#ifdef QUADSHOT_WITH_GL
    std::ranges::move(gl::backends(), std::back_inserter(entries));
#endif
    entries.push_back(cpu::backendEntry(cores));
    return {std::move(entries), cores};
}

}  // namespace quadshot::cli
