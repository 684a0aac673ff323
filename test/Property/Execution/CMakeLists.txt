scalpel_add_executable(print-npy print-npy.cpp LINK ScalpelExecution)
