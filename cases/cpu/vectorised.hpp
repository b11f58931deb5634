// Builds a function for each width of vector that the processor may have, as OpenCV's own are.
#pragma once

#ifdef __x86_64__
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif
