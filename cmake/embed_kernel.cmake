# Writes the OpenCL C file PROGRAM, with the headers it includes, as a string in the C++ HEADER. PROGRAM
# and its includes are relative to FOLDER. #line directives keep each file's name and line numbers for the compiler.
cmake_minimum_required(VERSION 3.22)

function(expand name result)
  file(READ ${FOLDER}/${name} rest)
  set(text "#line 1 \"kernels/${name}\"\n")
  set(line 1)
  while(rest MATCHES "#include \"([^\"]+)\"\n")
    set(directive "${CMAKE_MATCH_0}")
    expand(${CMAKE_MATCH_1} included)
    string(FIND "${rest}" "${directive}" start)
    string(SUBSTRING "${rest}" 0 ${start} before)
    string(LENGTH "${before}${directive}" end)
    string(SUBSTRING "${rest}" ${end} -1 rest)
    string(REGEX REPLACE "[^\n]" "" breaks "${before}")
    string(LENGTH "${breaks}" count)
    math(EXPR line "${line} + ${count} + 1")
    string(APPEND text "${before}${included}#line ${line} \"kernels/${name}\"\n")
  endwhile()
  set(${result} "${text}${rest}" PARENT_SCOPE)
endfunction()

expand(${PROGRAM} text)
get_filename_component(name ${PROGRAM} NAME_WE)
file(WRITE ${HEADER} "#pragma once
#include <string_view>
namespace oclperf::kernels {
inline constexpr std::string_view ${name}_source = R\"opencl(${text})opencl\";
}
")
