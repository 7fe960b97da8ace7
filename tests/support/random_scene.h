#pragma once

#include <string>

namespace quadshot::testing {

/// A scene for TestScene with overlaps, clips, cameras, targets, shaders, mixed blends and actions. A seed always gives
/// the same one.
std::string randomScene(unsigned seed);

}  // namespace quadshot::testing
