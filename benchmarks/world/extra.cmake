include(${CMAKE_CURRENT_LIST_DIR}/../surface/extra.cmake)
