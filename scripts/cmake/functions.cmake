# Makes quadshot_NAME from a folder's sources. It links only what follows, so a wrong dependency fails to link.
function(quadshot_library name folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/platform/${QUADSHOT_OTHER_SYSTEM}/[^/]*$")
    add_library(quadshot_${name} STATIC ${sources})
    target_link_libraries(quadshot_${name} PUBLIC ${ARGN})
endfunction()

# Makes a text file available to C++ as the raw string literal "embedded/NAME".
function(quadshot_embed file)
    get_filename_component(name ${file} NAME)
    file(READ ${file} text)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${name} CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
endfunction()
