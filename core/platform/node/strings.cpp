// The linker meets these before those of Emscripten's libraries, which are built to be small.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

// In Emscripten's libc++, which has no inlining, one push_back() is a dozen calls.
template class std::basic_string<char>;

#ifdef __wasm__
#include <wasm_simd128.h>

/// Emscripten's compares at most four bytes at a time, and whole frames are compared.
extern "C" __attribute__((no_builtin)) int memcmp(const void* first, const void* second, std::size_t size) {
    const auto* some = static_cast<const std::uint8_t*>(first);
    const auto* others = static_cast<const std::uint8_t*>(second);
    std::size_t at = 0;
    while (size - at >= sizeof(v128_t) && !wasm_v128_any_true(wasm_v128_load(some + at) ^ wasm_v128_load(others + at)))
        at += sizeof(v128_t);
    while (at < size && some[at] == others[at]) ++at;
    return at < size ? some[at] - others[at] : 0;
}
#endif
