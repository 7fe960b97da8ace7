#pragma once

// The headers in this folder are compiled once for each width, by a source that defines QUADSHOT_LANES first.
// Only the code between the two macros may use the width's instructions, and it has a namespace of its own. A compiler
// flag would also reach the inline functions of other headers, and the linker might give those to the whole program.

#ifndef QUADSHOT_LANES
#define QUADSHOT_LANES 4
#endif

#define QUADSHOT_PRAGMA(text) _Pragma(#text)
#ifdef __clang__
#define QUADSHOT_PUSH_TARGET(features) \
    QUADSHOT_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define QUADSHOT_POP_TARGET QUADSHOT_PRAGMA(clang attribute pop)
#else
#define QUADSHOT_PUSH_TARGET(features) QUADSHOT_PRAGMA(GCC push_options) QUADSHOT_PRAGMA(GCC target features)
#define QUADSHOT_POP_TARGET QUADSHOT_PRAGMA(GCC pop_options)
#endif

// clang-format off
#if QUADSHOT_LANES == 16
#include <immintrin.h>
#define QUADSHOT_BEGIN_VECTOR_CODE \
    QUADSHOT_PUSH_TARGET("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2,popcnt") namespace quadshot::cpu::lanes16 {
#define QUADSHOT_END_VECTOR_CODE } QUADSHOT_POP_TARGET
#elif QUADSHOT_LANES == 8
#include <immintrin.h>
#define QUADSHOT_BEGIN_VECTOR_CODE QUADSHOT_PUSH_TARGET("avx2,bmi,bmi2,popcnt") namespace quadshot::cpu::lanes8 {
#define QUADSHOT_END_VECTOR_CODE } QUADSHOT_POP_TARGET
#elif QUADSHOT_LANES == 4
#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#define QUADSHOT_WASM_LANES
#endif
#define QUADSHOT_BEGIN_VECTOR_CODE namespace quadshot::cpu::lanes4 {
#define QUADSHOT_END_VECTOR_CODE }
#else
#define QUADSHOT_BEGIN_VECTOR_CODE namespace quadshot::cpu::lanes1 {
#define QUADSHOT_END_VECTOR_CODE }
#endif
// clang-format on

/// This marks the steps of an inner loop, whose vectors must stay in registers.
#define QUADSHOT_INLINE [[gnu::always_inline]] inline
