#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace quadshot {

/// This says what one project's engine can do, by its saved version and its ticked modules. By default it can do
/// everything.
struct EngineFeatures {
    enum class Module : std::uint8_t { Ticked, Unticked, NotInVersion };
    enum class SpineRuntime : std::uint8_t { Spine3, Spine4 };

    bool dynamicAtlas = true;
    /// A label has a Cache Mode.
    bool cacheModes = true;
    /// A label's text can enter the dynamic atlas, which came before Cache Mode did.
    bool bitmapLabels = true;
    /// Text is painted at the frame's scale, if the profile says so.
    bool paintsAtFrameScale = true;
    /// A label's outline casts its shadow too, whatever the profile says.
    bool outlineCastsShadow = false;
    /// A skeleton has Enable Batch.
    bool skeletonBatching = true;
    /// The macro BATCHER2D_MEM_INCREMENT exists.
    bool vertexBufferMacro = true;
    /// An app is drawn by the rules of the profile's `native`.
    bool nativeRenderer = true;
    /// The script that `fix` adds can draw a list in passes. Only an importer of Creator turns it on.
    bool layersScript = false;
    Module sorting2D = Module::Ticked;
    /// It is absent where a project has no choice, so that the profile decides.
    std::optional<SpineRuntime> spine{};
    /// For each class of component that a build leaves out, this names the module that is not ticked.
    std::map<std::string, std::string, std::less<>> untickedClasses{};
};

}  // namespace quadshot
