add_library(ScalpelPlugin MODULE ScalpelPlugin.cpp)
scalpel_configure(ScalpelPlugin)
target_link_libraries(ScalpelPlugin PRIVATE ScalpelTransformOps)
set_target_properties(ScalpelPlugin PROPERTIES PREFIX "")
# `mlir-opt` ignores a plugin that does not load, so fail at link time instead.
target_link_options(ScalpelPlugin PRIVATE LINKER:-z,defs)
# Calls inside the plugin need not go through the dynamic linker's table.
target_link_options(ScalpelPlugin PRIVATE LINKER:-Bsymbolic-functions)
