# Debian ships OpenCV's CMake package only with all of OpenCV, so look for the two parts needed.
find_path(SEEDBED_OPENCV_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4)
find_library(SEEDBED_OPENCV_CORE opencv_core)
find_library(SEEDBED_OPENCV_IMGPROC opencv_imgproc)
if(SEEDBED_OPENCV_DIR AND SEEDBED_OPENCV_CORE AND SEEDBED_OPENCV_IMGPROC)
  target_include_directories(${target} SYSTEM PRIVATE ${SEEDBED_OPENCV_DIR})
  target_link_libraries(${target} PRIVATE ${SEEDBED_OPENCV_IMGPROC} ${SEEDBED_OPENCV_CORE})
  target_compile_definitions(${target} PRIVATE SEEDBED_HAVE_OPENCV)
endif()
