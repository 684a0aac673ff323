scalpel_add_library(ScalpelTargeting
  Locations.cpp
  PatternDriver.cpp
  Succession.cpp
  TidyRewriter.cpp
  LINK
  ScalpelSupport)
