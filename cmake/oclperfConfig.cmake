# find_package(oclperf) gives oclperf::main: PERFTEST, and a main with the whole command line;
# and oclperf::catalogue, the built-in cases.
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/oclperfTargets.cmake)
