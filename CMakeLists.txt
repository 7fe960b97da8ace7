cmake_minimum_required(VERSION 3.22)
project(quadshot VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Headless frame renderer and draw-call counter for Cocos scenes")

option(QUADSHOT_TESTS "Build the tests and the benchmark" OFF)
option(QUADSHOT_FUZZERS "Build the libFuzzer targets (needs Clang)" OFF)
option(QUADSHOT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(QUADSHOT_WERROR "Treat compiler warnings as errors" OFF)
option(CMAKE_UNITY_BUILD "Compile a folder's files together, which is several times faster" ON)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# A fused multiply-add rounds differently, so it would make pictures depend on the CPU.
add_compile_options(-Wall -Wextra -Wconversion -ffp-contract=off $<$<BOOL:${QUADSHOT_WERROR}>:-Werror>)
if(QUADSHOT_SANITIZE OR QUADSHOT_FUZZERS)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()
if(QUADSHOT_FUZZERS)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})

include(scripts/cmake/libraries.cmake)
add_subdirectory(core)
add_subdirectory(gl)
add_subdirectory(cli)
