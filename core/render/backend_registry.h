#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/render/backend.h"

namespace quadshot {

/// Whether this process has the cores to itself, so that raster threads pay.
enum class CoreUse : std::uint8_t { Exclusive, Shared };

/// A back end whose slow start is done. Call it once, on the thread that will draw.
using StartedBackend = std::function<std::unique_ptr<Backend>()>;

/// One value of --backend.
struct BackendEntry {
    std::string_view name;
    BackendKind kind = BackendKind::Gl;
    /// Whether "auto" may choose it.
    bool isAutomatic = true;
    /// Runs before any other thread starts.
    std::function<void(CoreUse)> prepareProcess{};
    /// May run on any thread. An EnvironmentError says what failed and what to install.
    std::function<StartedBackend()> start{};
};

/// The back ends of this build, in the order in which "auto" tries them.
class BackendRegistry {
public:
    /// Prepares the process for them, so make it before any other thread starts.
    BackendRegistry(std::vector<BackendEntry> entries, CoreUse cores);

    std::span<const BackendEntry> entries() const { return entries_; }

    /// For an entry's name. Nothing for "auto", and an EnvironmentError for a name that this build lacks.
    std::optional<BackendKind> kindOf(std::string_view name) const;

    /// `name` is an entry's, or "auto" for the first that starts, of any kind or of the one given.
    StartedBackend start(std::string_view name, std::optional<BackendKind> kind = {}) const;
    std::unique_ptr<Backend> open(std::string_view name) const { return start(name)(); }

private:
    const BackendEntry& entryNamed(std::string_view name) const;

    std::vector<BackendEntry> entries_;
};

}  // namespace quadshot
