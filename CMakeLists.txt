# Under Emscripten this builds the wasm. Natively it builds the core's tests and fuzz targets, with sanitizers.
cmake_minimum_required(VERSION 3.20)
project(rowtree LANGUAGES CXX)

option(ROWTREE_QUICK_LINK "Link one module for all, without the wasm optimiser and with function names" OFF)
option(ROWTREE_FUZZ "Link the fuzz targets with libFuzzer (clang only)" OFF)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS cpp/*.cpp)
include_directories(cpp)

# Reading the standard library takes most of a file's time, so it is read once for each set of flags.
function(add_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_precompile_headers(${name} PRIVATE <algorithm> <array> <bit> <cstring> <functional> <limits> <map> <memory>
    <optional> <span> <string> <string_view> <utility> <vector>)
endfunction()

if(EMSCRIPTEN)
  include(cmake/wasm.cmake)
  return()
endif()

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_compile_options(-g1 -D_GLIBCXX_ASSERTIONS ${sanitizers} "$<$<BOOL:${ROWTREE_FUZZ}>:-O2;-fsanitize=fuzzer-no-link>")
add_link_options(${sanitizers})

# An object library, because nothing refers to the file of a job or a format: it registers itself.
list(FILTER core_sources EXCLUDE REGEX "/cpp/bindings/[^/]*$")
add_objects(core ${core_sources})

add_library(test_support OBJECT tests/cpp/support/run_job.cpp tests/cpp/support/run_files.cpp)
target_include_directories(test_support PUBLIC tests/cpp)
target_link_libraries(test_support PUBLIC core)

file(GLOB fuzz_sources CONFIGURE_DEPENDS tests/fuzz/*_fuzz.cpp)
foreach(source IN LISTS fuzz_sources)
  get_filename_component(target ${source} NAME_WE)
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE core test_support)
  if(ROWTREE_FUZZ)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(${target} PRIVATE tests/fuzz/replay_main.cpp)
  endif()
endforeach()

if(NOT ROWTREE_FUZZ)
  find_package(GTest REQUIRED)
  file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/cpp/*_test.cpp)
  add_executable(core_tests ${test_sources})
  target_link_libraries(core_tests PRIVATE core test_support GTest::gmock GTest::gtest_main)
endif()
