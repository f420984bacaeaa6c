list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})

find_package(MC33 QUIET)
if(MC33_FOUND)
  target_link_libraries(${target} PRIVATE MC33::MC33)
  target_compile_definitions(${target} PRIVATE SEEDBED_HAVE_MC33)
endif()

find_package(FastNoise2 CONFIG QUIET)
if(TARGET FastNoise2::FastNoise)
  target_link_libraries(${target} PRIVATE FastNoise2::FastNoise)
  target_compile_definitions(${target} PRIVATE SEEDBED_HAVE_FASTNOISE2)
endif()

find_package(FlyingEdges QUIET)
if(FlyingEdges_FOUND)
  target_link_libraries(${target} PRIVATE FlyingEdges::FlyingEdges)
  target_compile_definitions(${target} PRIVATE SEEDBED_HAVE_VTK)
endif()
