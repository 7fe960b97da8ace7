# The program for the npm package. It stands alone: none of Emscripten's JavaScript is used, and all that it imports
# comes from scripts/npm/package.
add_compile_options(-fwasm-exceptions -sSUPPORT_LONGJMP=wasm -msimd128)
include(${CMAKE_CURRENT_LIST_DIR}/source-libraries.cmake)

# Where pointers have 32 bits, adding an unsigned index to an iterator would be a warning.
add_compile_options(-Wno-sign-conversion)
add_compile_definitions(QUADSHOT_LINKS_ALL_LIBRARIES QUADSHOT_WITHOUT_ASTC)
set(CMAKE_EXECUTABLE_SUFFIX .wasm)
set(CMAKE_EXECUTABLE_SUFFIX_CXX .wasm)
# Above -O1 the linker runs Binaryen, which takes minutes and gains little.
add_link_options(-O1 -Wl,--strip-all -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -sSTANDALONE_WASM -sASSERTIONS=0
                 -sSTACK_SIZE=8MB -sINITIAL_MEMORY=128MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB)
# A worker goes on from the stack of the thread that started it.
add_link_options(-Wl,--export=emscripten_stack_get_current,--export=_emscripten_stack_restore
                 -Wl,--export=emscripten_stack_init,--export=emscripten_stack_get_end)
