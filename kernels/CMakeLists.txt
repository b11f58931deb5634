oclperf_module(kernels kernels USES device)

# The CPU sides of the operations that OpenCV lacks. At -O2, GCC 12 would not vectorise their loops.
file(GLOB cpu_sides CONFIGURE_DEPENDS cpu/*.cpp)
set_source_files_properties(${cpu_sides} PROPERTIES COMPILE_OPTIONS -O3)

# Each NAME.cl becomes the header "embedded/NAME.hpp", which defines NAME_source.
file(GLOB programs CONFIGURE_DEPENDS *.cl)
file(GLOB shared_headers CONFIGURE_DEPENDS *.clh)
foreach(program ${programs})
  get_filename_component(name ${program} NAME_WE)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.hpp)
  add_custom_command(
    OUTPUT ${header}
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=${program} -DHEADER=${header}
            -P ${PROJECT_SOURCE_DIR}/cmake/embed_kernel.cmake
    DEPENDS ${program} ${shared_headers} ${PROJECT_SOURCE_DIR}/cmake/embed_kernel.cmake
    VERBATIM)
  target_sources(oclperf_kernels PRIVATE ${header})
endforeach()
target_include_directories(oclperf_kernels SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(oclperf_kernels PRIVATE -Wno-overlength-strings)
