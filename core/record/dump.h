#pragma once

#include <string>
#include <vector>

#include "core/base/fields.h"
#include "core/base/source.h"

namespace quadshot::record {

/// This holds what the capture script took from a running game. It is not trusted: the top is checked here, and the
/// rest where it is read.
struct Dump {
    Dump(Source source, Diagnostics& diagnostics);

    std::string file;
    Json json;
    /// It is safe as the name of a file on any system.
    std::string name;
    std::string engine;
    bool isCreator3 = true;
    /// This is the uuid of the scene that was running.
    std::string scene;
    Size size;
    int drawCalls = 0;
    /// This is the number of indices in each of the engine's draws. It is empty if they could not be watched.
    std::vector<int> draws;
    bool dynamicAtlas = false;

    /// Gives the bytes of the PNG that this text of the dump holds in base64, after they have been decoded and encoded
    /// again.
    std::string pngIn(const Json& text) const;
};

}  // namespace quadshot::record
