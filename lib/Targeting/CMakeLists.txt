scalpel_add_library(ScalpelTargeting
  Locations.cpp
  LINK
  ScalpelSupport)
