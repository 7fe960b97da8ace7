#include <cstdint>
#include <cstdlib>

#include "tests/support/reader_harness.h"

/// QUADSHOT_READER chooses the target; scripts/fuzz sets it.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const char* reader = std::getenv("QUADSHOT_READER");
    static const quadshot::testing::ReaderHarness harness(reader != nullptr ? reader : "scene");
    harness.accepts({reinterpret_cast<const char*>(data), size});
    return 0;
}
