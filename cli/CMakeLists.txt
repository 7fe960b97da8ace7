file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(quadshot ${sources})
target_link_libraries(quadshot PRIVATE quadshot_compare quadshot_record quadshot_report CLI11::CLI11)
# CLI11 is slow to compile, so its one user is kept apart.
set_source_files_properties(arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_DEFINITIONS QUADSHOT_VERSION="${PROJECT_VERSION}")

# This is the one file that knows which back ends there are. It is kept apart, so that the option changes no other
# object.
set_source_files_properties(backends.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(QUADSHOT_GL)
    target_link_libraries(quadshot PRIVATE quadshot_gl)
    set_source_files_properties(backends.cpp PROPERTIES COMPILE_DEFINITIONS QUADSHOT_WITH_GL)
endif()
