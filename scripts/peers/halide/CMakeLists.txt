# The program oclperf_halide: oclperf with the cases HarrisPeers and UnsharpPeers. It needs Debian's
# libhalide14-0-dev to build, and nothing of Halide to run.
find_path(HALIDE_HEADERS Halide.h PATH_SUFFIXES halide14 REQUIRED)
find_library(HALIDE_LIBRARY NAMES Halide14 Halide REQUIRED)

include_directories(.)
add_executable(oclperf_halide_generate generate.cpp)
target_include_directories(oclperf_halide_generate SYSTEM PRIVATE ${HALIDE_HEADERS})
target_link_libraries(oclperf_halide_generate PRIVATE ${HALIDE_LIBRARY})

set(pipelines ${CMAKE_CURRENT_BINARY_DIR}/pipelines.a)
add_custom_command(
  OUTPUT ${pipelines}
  COMMAND sh -c "rm -f *.o pipelines.a && $<TARGET_FILE:oclperf_halide_generate> && ${CMAKE_AR} rcs pipelines.a *.o"
  DEPENDS oclperf_halide_generate
  VERBATIM)

add_executable(oclperf_halide cases.cpp ${pipelines})
target_include_directories(oclperf_halide SYSTEM PRIVATE ${HALIDE_HEADERS})
target_link_libraries(oclperf_halide PRIVATE oclperf::main oclperf::catalogue ${pipelines})
set_target_properties(oclperf_halide PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
