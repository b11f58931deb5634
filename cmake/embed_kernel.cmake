# Writes the OpenCL C file PROGRAM, with the headers it includes, as a string in the C++ HEADER.
get_filename_component(folder ${PROGRAM} DIRECTORY)
get_filename_component(name ${PROGRAM} NAME_WE)
file(READ ${PROGRAM} text)
while(text MATCHES "#include \"([^\"]+)\"")
  file(READ ${folder}/${CMAKE_MATCH_1} included)
  string(REPLACE "${CMAKE_MATCH_0}" "${included}" text "${text}")
endwhile()
file(WRITE ${HEADER} "#pragma once
#include <string_view>
inline constexpr std::string_view ${name}_source = R\"opencl(${text})opencl\";
")
