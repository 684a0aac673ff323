scalpel_add_library(ScalpelTargeting
  Locations.cpp
  PatternDriver.cpp
  TidyRewriter.cpp
  LINK
  ScalpelSupport)
