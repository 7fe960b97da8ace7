# Each folder depends only on those above it.
quadshot_library(base base fmt::fmt glm::glm Threads::Threads
                 PRIVATE nlohmann_json::nlohmann_json PkgConfig::DEFLATE PkgConfig::ZSTD ${B64_LIBRARY})
quadshot_library(image image quadshot_base PRIVATE PkgConfig::DEFLATE)
quadshot_library(assets assets quadshot_image PRIVATE pugixml::pugixml PkgConfig::FONTS tinyobjloader::tinyobjloader)
quadshot_library(draw draw quadshot_image)
quadshot_library(scene scene quadshot_draw quadshot_assets)
quadshot_library(runtime runtime quadshot_scene)
quadshot_library(load load quadshot_runtime)
quadshot_library(analysis analysis quadshot_load)
