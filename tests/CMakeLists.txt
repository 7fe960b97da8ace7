find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)
# This is Debian's own Python, which sees the python3-* packages.
find_program(PYTHON python3 HINTS /usr/bin REQUIRED)

quadshot_library(test_support support quadshot_record quadshot_report)
target_compile_definitions(quadshot_test_support PRIVATE QUADSHOT_SOURCE="${PROJECT_SOURCE_DIR}")

function(quadshot_test_program name)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_executable(quadshot_${name}_tests ${sources})
    # The time goes into compiling them, and into the libraries that they call.
    target_compile_options(quadshot_${name}_tests PRIVATE $<$<CONFIG:Release>:-O0>)
    target_link_libraries(quadshot_${name}_tests PRIVATE quadshot_test_support GTest::gmock_main ${ARGN})
    add_test(NAME ${name} COMMAND quadshot_${name}_tests --gtest_brief=1)
endfunction()

quadshot_test_program(unit ${RAPIDCHECK_LIBRARY})
set_tests_properties(unit PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
add_test(NAME budgets COMMAND quadshot check scenes --strict WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

function(quadshot_pytest name path)
    add_test(NAME ${name} COMMAND ${PYTHON} -m pytest -q -n auto -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/${path})
    set_tests_properties(${name} PROPERTIES
                         ENVIRONMENT "QUADSHOT=$<TARGET_FILE:quadshot>;QUADSHOT_SANITIZE=$<BOOL:${QUADSHOT_SANITIZE}>")
endfunction()

if(QUADSHOT_GL)
    quadshot_test_program(render quadshot_gl)
    # Mesa and LLVM keep memory until the process ends.
    set_tests_properties(render PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
    quadshot_pytest(cli cli)
    add_test(NAME goldens COMMAND quadshot test scenes --strict WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

    find_package(SDL2 REQUIRED)
    add_executable(quadshot_baselines EXCLUDE_FROM_ALL bench/baselines.cpp)
    target_link_libraries(quadshot_baselines PRIVATE quadshot_analysis quadshot_gl SDL2::SDL2)
else()
    quadshot_pytest(without_gl cli/without_gl.py)
endif()

add_executable(quadshot_planner_bench EXCLUDE_FROM_ALL bench/planner.cpp)
target_link_libraries(quadshot_planner_bench PRIVATE quadshot_draw benchmark::benchmark_main)

if(QUADSHOT_FUZZERS)
    add_executable(quadshot_fuzzer fuzz/fuzzer.cpp)
    target_link_libraries(quadshot_fuzzer PRIVATE quadshot_test_support -fsanitize=fuzzer)
endif()
