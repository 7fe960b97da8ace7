file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(quadshot ${sources})
target_link_libraries(quadshot PRIVATE quadshot_report quadshot_gl CLI11::CLI11)
# CLI11 is slow to compile, so its one user is kept apart.
set_source_files_properties(arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_DEFINITIONS QUADSHOT_VERSION="${PROJECT_VERSION}")
