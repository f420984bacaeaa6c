# Finds the few libraries of VTK 9 that Flying Edges needs, and defines FlyingEdges::FlyingEdges.
# VTK's own package would ask for a C compiler, MPI and the dependencies of all its modules.
set(FlyingEdges_suffixes -9.1 -9.2 -9.3 -9.4 -9.5)
list(TRANSFORM FlyingEdges_suffixes PREPEND vtk OUTPUT_VARIABLE FlyingEdges_folders)
find_path(FlyingEdges_INCLUDE_DIR vtkFlyingEdges3D.h PATH_SUFFIXES ${FlyingEdges_folders})

set(FlyingEdges_libraries)
foreach(part FiltersCore CommonExecutionModel CommonDataModel CommonMisc CommonCore sys)
  list(TRANSFORM FlyingEdges_suffixes PREPEND vtk${part} OUTPUT_VARIABLE FlyingEdges_names)
  find_library(FlyingEdges_${part} NAMES ${FlyingEdges_names})
  list(APPEND FlyingEdges_libraries FlyingEdges_${part})
endforeach()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(FlyingEdges
                                  REQUIRED_VARS FlyingEdges_INCLUDE_DIR ${FlyingEdges_libraries})

if(FlyingEdges_FOUND AND NOT TARGET FlyingEdges::FlyingEdges)
  add_library(FlyingEdges::FlyingEdges INTERFACE IMPORTED)
  target_include_directories(FlyingEdges::FlyingEdges INTERFACE ${FlyingEdges_INCLUDE_DIR})
  foreach(library IN LISTS FlyingEdges_libraries)
    target_link_libraries(FlyingEdges::FlyingEdges INTERFACE ${${library}})
  endforeach()
endif()
