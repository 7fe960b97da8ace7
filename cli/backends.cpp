#include "cli/backends.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "gl/backends.h"

namespace quadshot::cli {

BackendRegistry availableBackends(CoreUse cores) {
    std::vector<BackendEntry> entries;
    std::ranges::move(gl::backends(), std::back_inserter(entries));
    return {std::move(entries), cores};
}

}  // namespace quadshot::cli
