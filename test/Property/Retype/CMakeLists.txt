scalpel_add_executable(retype-weights-check WeightsCheck.cpp LINK ScalpelRetype)
target_include_directories(retype-weights-check PRIVATE
  "${PROJECT_SOURCE_DIR}/lib")
