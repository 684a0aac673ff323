add_subdirectory(plugin)
add_subdirectory(scalpel-opt)
