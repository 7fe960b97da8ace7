# This file builds the libraries of libraries.cmake for WebAssembly, under the same names. scripts/package-npm puts
# Debian's sources in QUADSHOT_SOURCES, with the header-only libraries in its folder `include`. Only what quadshot calls
# is compiled.
enable_language(C)
set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
set(generated ${PROJECT_BINARY_DIR}/libraries)
include_directories(SYSTEM ${QUADSHOT_SOURCES}/include)

# Call it as source_library(PACKAGE FILES glob... INCLUDE folder... [DEFINE macro...] [LINK package...]).
function(source_library package)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FILES;INCLUDE;DEFINE;LINK")
    list(TRANSFORM arg_FILES PREPEND ${QUADSHOT_SOURCES}/${package}/)
    list(TRANSFORM arg_INCLUDE PREPEND ${QUADSHOT_SOURCES}/${package}/)
    file(GLOB files ${arg_FILES})
    add_library(${package} STATIC ${files})
    set_target_properties(${package} PROPERTIES UNITY_BUILD OFF CXX_STANDARD 17)
    file(MAKE_DIRECTORY ${generated}/${package})
    target_include_directories(${package} SYSTEM PUBLIC ${generated}/${package} ${arg_INCLUDE})
    target_compile_definitions(${package} PRIVATE ${arg_DEFINE})
    target_compile_options(${package} PRIVATE -w)
    target_link_libraries(${package} PUBLIC ${arg_LINK})
endfunction()

function(library_group name)
    add_library(${name} INTERFACE IMPORTED)
    target_link_libraries(${name} INTERFACE ${ARGN})
endfunction()

source_library(android-platform-frameworks-native FILES opengl/libs/ETC1/etc1.cpp INCLUDE opengl/include)
source_library(fmtlib FILES src/format.cc INCLUDE include)
source_library(libb64 FILES src/*.c INCLUDE include)
source_library(libdeflate FILES lib/*.c INCLUDE .)
source_library(pugixml FILES src/pugixml.cpp INCLUDE src)
source_library(tinyobjloader FILES tiny_obj_loader.cc INCLUDE .)
source_library(yaml-cpp FILES src/*.cpp INCLUDE include)
set_target_properties(yaml-cpp PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
source_library(zlib FILES adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c INCLUDE .)
source_library(libzstd INCLUDE lib DEFINE ZSTD_NO_INLINE ZSTD_NO_TRACE
               FILES lib/common/e*.c lib/common/fse*.c lib/common/xxhash.c lib/common/zstd_common.c lib/decompress/*.c)
source_library(libwebp INCLUDE src .
               FILES src/dec/*.c src/dsp/*.c src/enc/*.c src/mux/*.c src/utils/*.c sharpyuv/*.c)

source_library(libjpeg-turbo INCLUDE .
               FILES jcap*.c jccoefct.c jccolor.c jcdctmgr.c jchuff.c jcinit.c jcma*.c jcomapi.c
                     jcp*.c jcsample.c jerror.c jfdct*.c jmem*.c jsimd_none.c jutils.c)
function(configure_jpeg)
    set(BITS_IN_JSAMPLE 8)
    set(HAVE_BUILTIN_CTZL 1)
    set(INLINE "inline __attribute__((always_inline))")
    set(JPEG_LIB_VERSION 62)
    set(SIZE_T 4)
    foreach(header jconfig.h jconfigint.h jversion.h)
        configure_file(${QUADSHOT_SOURCES}/libjpeg-turbo/${header}.in ${generated}/libjpeg-turbo/${header})
    endforeach()
endfunction()
configure_jpeg()

source_library(fribidi INCLUDE lib DEFINE HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGIZE STDC_HEADERS
               FILES lib/fribidi.c lib/fribidi-arabic.c lib/fribidi-b*.c lib/fribidi-joining*.c lib/fribidi-mirroring.c
                     lib/fribidi-run.c lib/fribidi-shape.c)
file(COPY /usr/include/fribidi/fribidi-config.h DESTINATION ${generated}/fribidi)

# The options that are left out change no glyph's place.
source_library(harfbuzz FILES src/harfbuzz.cc INCLUDE src
               DEFINE HB_NO_MT HB_NO_BUFFER_SERIALIZE HB_NO_BUFFER_VERIFY HB_NO_COLOR HB_NO_DRAW HB_NO_GETENV HB_NO_MATH
                      HB_NO_META HB_NO_OPEN HB_NO_SETLOCALE HB_NO_STYLE)
target_compile_options(harfbuzz PRIVATE -Os -fno-exceptions)

source_library(freetype INCLUDE include LINK zlib
               DEFINE FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB "FT_CONFIG_MODULES_H=<modules.h>"
               FILES src/base/ftbase.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftglyph.c src/base/ftinit.c
                     src/base/ftmm.c src/base/ftstroke.c src/base/ftsynth.c src/base/ftsystem.c src/cff/cff.c
                     src/gzip/ftgzip.c src/psaux/psaux.c src/pshinter/pshinter.c src/psnames/psnames.c src/sfnt/sfnt.c
                     src/smooth/smooth.c src/truetype/truetype.c)
# FreeType flattens curves in another way on the 64-bit processors that it knows by name. This gives their pixels.
set_source_files_properties(${QUADSHOT_SOURCES}/freetype/src/smooth/smooth.c PROPERTIES COMPILE_DEFINITIONS _M_ARM64)
file(STRINGS ${QUADSHOT_SOURCES}/freetype/include/freetype/config/ftmodule.h modules
     REGEX " (tt_driver|cff_driver|ps[a-z]+_module|sfnt_module|ft_smooth_renderer)_class")
list(JOIN modules "\n" modules)
file(CONFIGURE OUTPUT ${generated}/freetype/modules.h CONTENT "${modules}\n")

# The compiler runs once for each shader, so its size matters more than its speed.
source_library(glslang INCLUDE .
               FILES glslang/GenericCodeGen/*.cpp glslang/MachineIndependent/*.cpp glslang/OSDependent/Unix/*.cpp
                     glslang/MachineIndependent/preprocessor/*.cpp OGLCompilersDLL/*.cpp StandAlone/ResourceLimits.cpp
                     SPIRV/GlslangToSpv.cpp SPIRV/InReadableOrder.cpp SPIRV/Logger.cpp SPIRV/SpvBuilder.cpp
                     SPIRV/SpvPostProcess.cpp)
target_compile_options(glslang PRIVATE -Os)
# Debian installs these two among the other headers.
file(COPY /usr/include/glslang/build_info.h DESTINATION ${generated}/glslang/glslang)
file(CREATE_LINK ${QUADSHOT_SOURCES}/glslang/SPIRV ${generated}/glslang/glslang/SPIRV SYMBOLIC)

source_library(tiff INCLUDE libtiff LINK zlib
               FILES libtiff/tif_aux.c libtiff/tif_c*.c libtiff/tif_d*.c libtiff/tif_e*.c libtiff/tif_f*.c
                     libtiff/tif_getimage.c libtiff/tif_hash_set.c libtiff/tif_lzw.c libtiff/tif_open.c
                     libtiff/tif_packbits.c libtiff/tif_pr*.c libtiff/tif_read.c libtiff/tif_s*.c libtiff/tif_tile.c
                     libtiff/tif_unix.c libtiff/tif_w[ar]*.c libtiff/tif_zip.c)
function(configure_tiff)
    foreach(feature CCITT_SUPPORT LZW_SUPPORT PACKBITS_SUPPORT ZIP_SUPPORT SUBIFD_SUPPORT DEFAULT_EXTRASAMPLE_AS_ALPHA
                    HAVE_ASSERT_H HAVE_FCNTL_H HAVE_IEEEFP HAVE_SYS_TYPES_H HAVE_UNISTD_H)
        set(${feature} 1)
    endforeach()
    set(HOST_BIG_ENDIAN 0)
    set(HOST_FILLORDER FILLORDER_LSB2MSB)
    set(SIZEOF_SIZE_T 4)
    set(STRIPCHOP_DEFAULT TIFF_STRIPCHOP)
    set(STRIP_SIZE_DEFAULT 8192)
    set(TIFF_MAX_DIR_COUNT 1048576)
    foreach(bits 8 16 32 64)
        set(TIFF_INT${bits}_T int${bits}_t)
        set(TIFF_UINT${bits}_T uint${bits}_t)
    endforeach()
    set(TIFF_SSIZE_T int32_t)
    foreach(header tif_config.h tiffconf.h)
        configure_file(${QUADSHOT_SOURCES}/tiff/libtiff/${header}.cmake.in ${generated}/tiff/${header})
    endforeach()
endfunction()
configure_tiff()

# Emscripten compiles its libc++ with no inlining, which makes comparing two paths several times slower. The linker
# meets this optimised copy first.
set(libcxx ${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/src)
add_library(libcxx-paths STATIC ${libcxx}/filesystem/path.cpp)
set_target_properties(libcxx-paths PROPERTIES UNITY_BUILD OFF CXX_STANDARD 23)
target_include_directories(libcxx-paths PRIVATE ${libcxx})
target_compile_definitions(libcxx-paths PRIVATE _LIBCPP_BUILDING_LIBRARY LIBCXX_BUILDING_LIBCXXABI)
target_compile_options(libcxx-paths PRIVATE -w)
link_libraries(libcxx-paths)

foreach(headers_only CLI11::CLI11 glm::glm nlohmann_json::nlohmann_json Threads::Threads)
    library_group(${headers_only})
endforeach()
library_group(fmt::fmt fmtlib)
foreach(part SPIRV glslang glslang-default-resource-limits)
    library_group(glslang::${part} glslang)
endforeach()
library_group(pugixml::pugixml pugixml)
library_group(tinyobjloader::tinyobjloader tinyobjloader)
library_group(PkgConfig::DEFLATE libdeflate)
library_group(PkgConfig::ZSTD libzstd)
library_group(PkgConfig::FRIBIDI fribidi)
library_group(PkgConfig::FONTS freetype harfbuzz)
library_group(PkgConfig::IMAGES libjpeg-turbo libwebp zlib tiff android-platform-frameworks-native)
set(B64_LIBRARY libb64)
