# An object library, since a case is reached only through its static initialiser.
oclperf_module(cases cases OBJECT USES case kernels PUBLIC ${OpenCV_LIBS})
target_compile_definitions(oclperf_cases PRIVATE OCLPERF_ADD_CASE=add_built_in)
# The CPU sides of the operations that OpenCV lacks. At -O2, GCC 12 would not vectorise their loops.
file(GLOB cpu_sides CONFIGURE_DEPENDS cpu/*.cpp)
set_source_files_properties(${cpu_sides} PROPERTIES COMPILE_OPTIONS -O3)
set_property(TARGET oclperf_cases PROPERTY EXPORT_NAME catalogue)
add_library(oclperf::catalogue ALIAS oclperf_cases)
