#pragma once

#include <string>

namespace quadshot::testing {

/// A scene for TestScene with overlaps, clips, cameras, targets, shaders, mixed blends and actions. A seed always gives
/// the same one.
std::string randomScene(unsigned seed);

/// How many seeds a test should try. QUADSHOT_SEEDS asks for a longer run.
unsigned seeds();

}  // namespace quadshot::testing
