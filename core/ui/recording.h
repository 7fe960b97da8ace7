#pragma once

#include <map>
#include <string>

#include "core/ui/assets.h"

namespace quadshot::ui {

/// What the engine said of the frame that a recording was made from. Drawing never uses it.
struct Recording {
    std::string engine;
    int drawCalls = 0;
    /// It is empty if the recording names none.
    Path picture{};
};

/// Which textures the running game drew from, where its history or its build decided that.
struct KnownTextures {
    /// For an image's real path or its "builtin:" name, its page of the dynamic atlas, from 1, or 0 if it is on none.
    std::map<Path, int> atlasPages{};
    /// For an image's real path, where the build put its frames. This takes the place of what auto atlases would do.
    std::map<Path, decltype(ImageAsset::packedFrames)> packedFrames{};
    /// For an image of the editor, a file that has its real pixels.
    std::map<const BuiltinArt*, Path> editorArt{};
};

}  // namespace quadshot::ui
