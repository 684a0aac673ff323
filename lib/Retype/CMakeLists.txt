add_library(ScalpelRetype INTERFACE)
