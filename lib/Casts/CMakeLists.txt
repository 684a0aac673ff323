add_library(ScalpelCasts INTERFACE)
