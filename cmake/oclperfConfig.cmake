# find_package(oclperf) gives oclperf::main: PERFTEST, and a main with the whole command line.
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/oclperfTargets.cmake)
