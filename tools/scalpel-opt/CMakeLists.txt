scalpel_add_executable(scalpel-opt scalpel-opt.cpp LINK ScalpelTransformOps)
