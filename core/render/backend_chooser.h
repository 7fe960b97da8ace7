#pragma once

#include <future>
#include <memory>
#include <optional>
#include <string>

#include "core/render/backend_registry.h"

namespace quadshot {

/// These decide a frame's back end.
struct BackendRequest {
    /// This is the value of --backend.
    std::optional<std::string> name{};
    /// This is the renderer that made the golden which the frame is compared with, if there is one.
    std::string goldenRenderer{};
};

/// Picks the back end for each frame. It opens one when it is first needed, and keeps it for later scenes.
class BackendChooser {
public:
    explicit BackendChooser(BackendRegistry registry) : registry_(std::move(registry)) {}
    BackendChooser(const BackendChooser&) = delete;
    BackendChooser& operator=(const BackendChooser&) = delete;

    /// If this name needs GL, starts it on another thread, as that takes as long as loading most scenes.
    void startEarly(const std::optional<std::string>& name);

    /// A named back end is taken. "auto" is the golden's kind if there is a golden, else GL if it starts, else cpu.
    /// The result is good until another GL back end is asked for.
    Backend& choose(const BackendRequest& request);
    /// A picture that no golden stores gets cpu, which is the quickest, unless a back end is named.
    Backend& namedOrCpu(const std::optional<std::string>& name) { return choose({name.value_or("cpu")}); }

private:
    /// Gives null if GL does not start; glFailure_ then says why.
    Backend* tryGl(const std::string& name);

    BackendRegistry registry_;
    std::unique_ptr<Backend> cpu_;
    /// Only one GL context can be in use. These four are about the last one that was asked for.
    std::string glName_;
    std::future<StartedBackend> startingGl_;
    std::unique_ptr<Backend> gl_;
    std::string glFailure_;
};

}  // namespace quadshot
