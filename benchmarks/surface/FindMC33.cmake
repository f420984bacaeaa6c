# Finds an installed MC33, the C library of Vega, Abache and Coll, and defines MC33::MC33.
find_path(MC33_INCLUDE_DIR marching_cubes_33.h)
find_library(MC33_LIBRARY MC33)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(MC33 REQUIRED_VARS MC33_LIBRARY MC33_INCLUDE_DIR)

if(MC33_FOUND AND NOT TARGET MC33::MC33)
  add_library(MC33::MC33 INTERFACE IMPORTED)
  target_include_directories(MC33::MC33 INTERFACE ${MC33_INCLUDE_DIR})
  target_link_libraries(MC33::MC33 INTERFACE ${MC33_LIBRARY})
endif()
