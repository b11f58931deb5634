# find_package(oclperf) gives oclperf::kernels, the library of OpenCL kernels; oclperf::main, which is
# PERFTEST and a main with the whole command line; and oclperf::catalogue, the built-in cases.
# With COMPONENTS kernels it gives only the first, and needs only OpenCV and OpenCL.
include(CMakeFindDependencyMacro)
find_dependency(OpenCV)
find_dependency(OpenCL)
include(${CMAKE_CURRENT_LIST_DIR}/oclperfKernelsTargets.cmake)
if(NOT "${oclperf_FIND_COMPONENTS}" STREQUAL kernels)
  include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/oclperfTargets.cmake)
endif()
