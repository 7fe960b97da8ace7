#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <random>

#include "tests/support/reader_harness.h"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);

/// Changed bytes mostly just break the syntax, so half of the mutations swap a number for an awkward one.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t maxSize,
                                               unsigned seed) {
    constexpr std::array awkward{"0",          "1",           "2",          "3",          "-1",   "0.5",
                                 "90",         "255",         "256",        "1e-30",      "1e-6", "65536",
                                 "1000000000", "-1000000000", "2147483647", "4294967295", "1e30", "1e300"};
    std::mt19937 random(seed);
    std::string text(data, data + size);
    const std::size_t digit = text.find_first_of("0123456789", random() % (size + 1));
    if (digit == std::string::npos || random() % 2 == 0) return LLVMFuzzerMutate(data, size, maxSize);
    const std::size_t start = text.find_last_not_of("0123456789.-", digit) + 1;
    text.replace(start, text.find_first_not_of("0123456789.-e", digit) - start, awkward[random() % awkward.size()]);
    text.resize(std::min(text.size(), maxSize));
    std::ranges::copy(text, data);
    return text.size();
}

/// QUADSHOT_READER chooses the target; scripts/fuzz sets it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const char* reader = std::getenv("QUADSHOT_READER");
    static const quadshot::testing::ReaderHarness harness(reader != nullptr ? reader : "scene");
    harness.accepts({reinterpret_cast<const char*>(data), size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
