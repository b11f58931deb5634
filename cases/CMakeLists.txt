# An object library, since a case is reached only through its static initialiser.
oclperf_module(cases cases OBJECT USES case kernels PUBLIC ${OpenCV_LIBS})
target_compile_definitions(oclperf_cases PRIVATE OCLPERF_ADD_CASE=add_built_in)
set_property(TARGET oclperf_cases PROPERTY EXPORT_NAME catalogue)
add_library(oclperf::catalogue ALIAS oclperf_cases)
