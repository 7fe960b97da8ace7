#include "core/render/backend_registry.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/base/diagnostics.h"
#include "core/base/text.h"

namespace quadshot {

BackendRegistry::BackendRegistry(std::vector<BackendEntry> entries, CoreUse cores) : entries_(std::move(entries)) {
    if (entries_.empty()) {
        throw EnvironmentError(
            "this build has no back end, so it cannot draw; stats, explain and check work without one. To draw, build "
            "with -DQUADSHOT_GL=ON");
    }
    for (const BackendEntry& entry : entries_) {
        if (entry.prepareProcess) entry.prepareProcess(cores);
    }
}

StartedBackend BackendRegistry::start(std::string_view name) const {
    if (name != "auto") {
        const auto named = std::ranges::find(entries_, name, &BackendEntry::name);
        if (named == entries_.end()) throw EnvironmentError("this build has no back end " + inQuotes(name));
        return named->start();
    }
    std::string tried;
    for (const BackendEntry& entry : entries_) {
        if (!entry.isAutomatic) continue;
        try {
            return entry.start();
        } catch (const EnvironmentError& error) {
            tried += std::string("; ") + error.what();
        }
    }
    throw EnvironmentError("no back end works" + tried);
}

}  // namespace quadshot
