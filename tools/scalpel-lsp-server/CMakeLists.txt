scalpel_add_executable(scalpel-lsp-server scalpel-lsp-server.cpp
  LINK ScalpelTransformOps)
