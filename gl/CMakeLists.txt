# EGL and OSMesa are opened at run time, so only their headers are needed here.
find_path(EGL_INCLUDE EGL/egl.h REQUIRED)
find_path(GLES_INCLUDE GLES3/gl3.h REQUIRED)
quadshot_library(gl . quadshot_render quadshot_platform)
