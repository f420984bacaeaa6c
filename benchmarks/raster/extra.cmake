include(${CMAKE_CURRENT_LIST_DIR}/../distance/extra.cmake)
