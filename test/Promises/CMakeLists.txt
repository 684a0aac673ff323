scalpel_add_executable(scalpel-bare-opt BareOpt.cpp LINK ScalpelTransformOps)
