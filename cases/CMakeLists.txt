# An object library, since a case is reached only through its static initialiser.
oclperf_module(cases cases OBJECT USES case kernels PUBLIC ${OpenCV_LIBS})
