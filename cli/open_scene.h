#pragma once

#include "cli/options.h"
#include "core/analysis/scene_files.h"
#include "core/base/stopwatch.h"
#include "core/render/backend_chooser.h"

namespace quadshot::cli {

/// This is a scene that a command runs by itself. Its warnings are printed as they arise.
class OpenScene {
public:
    OpenScene(const Path& file, const Options& options, Loader& loader);
    OpenScene(const OpenScene&) = delete;
    OpenScene& operator=(const OpenScene&) = delete;

    const Frame& advanceTo(int number);
    /// Only the last frame is judged, as a screen may fade in.
    void warnIfBlank(const Image* picture = nullptr);
    /// Prints the warnings that have arisen since the last call.
    void printWarnings();
    /// With --timings, this gives the current frame's stages so far in milliseconds. Otherwise it gives null.
    Json timings(std::initializer_list<std::pair<const char*, double>> moreSeconds);

    /// Gives all the warnings that have been printed.
    std::span<const Diagnostic> warnings() const { return printed_; }

    LoadedScene& operator*() { return scene_; }
    LoadedScene* operator->() { return &scene_; }

private:
    LoadedScene load(const Path& file, Loader& loader);

    const Options& options_;
    Diagnostics diagnostics_;
    std::vector<Diagnostic> printed_;
    Stopwatch sinceStart_;
    LoadedScene scene_;
    int lastFrame_ = scene_.frames().back();
    double loadTime_ = sinceStart_.seconds();
};

/// Makes an object that is left for the process's end, as freeing a large scene takes a fifth as long as building it.
template <typename T, typename... Arguments>
T& keptUntilExit(Arguments&&... arguments) {
    return *std::make_unique<T>(std::forward<Arguments>(arguments)...).release();
}

/// Gives the files of the scene that the command names, which `loader` has opened.
SceneFiles filesOfScene(const Options& options, const Loader& loader);

}  // namespace quadshot::cli
