add_subdirectory(plugin)
add_subdirectory(scalpel-lsp-server)
add_subdirectory(scalpel-opt)
