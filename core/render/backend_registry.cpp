#include "core/render/backend_registry.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/base/diagnostics.h"
#include "core/base/text.h"

namespace quadshot {

BackendRegistry::BackendRegistry(std::vector<BackendEntry> entries, CoreUse cores) : entries_(std::move(entries)) {
    for (const BackendEntry& entry : entries_) {
        if (entry.prepareProcess) entry.prepareProcess(cores);
    }
}

const BackendEntry& BackendRegistry::entryNamed(std::string_view name) const {
    const auto named = std::ranges::find(entries_, name, &BackendEntry::name);
    if (named == entries_.end())
        throw EnvironmentError("this build has no back end " + inQuotes(name) + "; use --backend cpu");
    return *named;
}

std::optional<BackendKind> BackendRegistry::kindOf(std::string_view name) const {
    return name == "auto" ? std::nullopt : std::optional(entryNamed(name).kind);
}

StartedBackend BackendRegistry::start(std::string_view name, std::optional<BackendKind> kind) const {
    if (name != "auto") return entryNamed(name).start();
    std::vector<std::string> failures;
    for (const BackendEntry& entry : entries_) {
        if (!entry.isAutomatic || entry.kind != kind.value_or(entry.kind)) continue;
        try {
            return entry.start();
        } catch (const EnvironmentError& error) {
            failures.emplace_back(error.what());
        }
    }
    throw EnvironmentError(failures.empty() ? "this build has none" : joined(failures, "; "));
}

}  // namespace quadshot
