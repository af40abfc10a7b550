# Under Emscripten this builds the wasm. Natively it builds the core's tests and fuzz targets, with sanitizers.
cmake_minimum_required(VERSION 3.20)
project(rowtree LANGUAGES CXX)

option(ROWTREE_QUICK_LINK "Skip the wasm optimiser, and keep function names for profiling" OFF)
option(ROWTREE_FUZZ "Link the fuzz targets with libFuzzer (clang only)" OFF)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS cpp/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/cpp/bindings/[^/]*$")

if(EMSCRIPTEN)
  add_compile_options(-O3 -DNDEBUG -msimd128 -fwasm-exceptions -Wno-version-check)
  # Code that runs once per job is compiled for size.
  foreach(source IN LISTS core_sources)
    file(RELATIVE_PATH name ${CMAKE_SOURCE_DIR} ${source})
    if(name MATCHES "xsd|generate|dtd|inspect")
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Os)
    endif()
  endforeach()
else()
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(-g1 -D_GLIBCXX_ASSERTIONS ${sanitizers} "$<$<BOOL:${ROWTREE_FUZZ}>:-O2;-fsanitize=fuzzer-no-link>")
  add_link_options(${sanitizers})
endif()

# An object library, because nothing refers to a job's file: it registers itself.
add_library(core OBJECT ${core_sources})
target_include_directories(core PUBLIC cpp)

if(EMSCRIPTEN)
  add_executable(rowtree cpp/bindings/bindings.cpp)
  target_link_libraries(rowtree PRIVATE core embind)
  target_link_options(rowtree PRIVATE
    "$<IF:$<BOOL:${ROWTREE_QUICK_LINK}>,-O1;--profiling-funcs,-O3>" -msimd128 -fwasm-exceptions -Wno-version-check
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile
    -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sEXPORTED_RUNTIME_METHODS=HEAPU8
    -sSTACK_SIZE=1MB -Wl,--stack-first -sINITIAL_MEMORY=8MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB)
  return()
endif()

add_library(test_support OBJECT tests/cpp/support/run_job.cpp)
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
