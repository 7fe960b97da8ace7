#pragma once

#include <map>
#include <string>

#include "core/ui/assets.h"

namespace quadshot::ui {

/// This is what the engine said of the frame that a recording was made from. Drawing never uses it.
struct Recording {
    std::string engine;
    int drawCalls = 0;
    /// It is empty if the recording names none.
    Path picture{};
};

/// This says which textures the running game drew from, where its history or its build decided that.
struct KnownTextures {
    /// This maps an image's real path or its "builtin:" name to its page of the dynamic atlas, from 1, or to 0 for
    /// none.
    std::map<Path, int> atlasPages{};
    /// For an image's real path, this says where the build put its frames. It takes the place of what auto atlases
    /// would do.
    std::map<Path, decltype(ImageAsset::packedFrames)> packedFrames{};
    /// This maps an image of the editor to a file that has its real pixels.
    std::map<const BuiltinArt*, Path> editorArt{};
};

}  // namespace quadshot::ui
