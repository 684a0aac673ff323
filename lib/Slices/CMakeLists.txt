add_library(ScalpelSlices INTERFACE)
