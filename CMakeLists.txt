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
  add_compile_options(-Oz -DNDEBUG -msimd128 -fwasm-exceptions -fno-rtti -Wno-version-check
    -DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0 "-Dcold=cold,clang::minsize" "$<$<NOT:$<BOOL:${ROWTREE_QUICK_LINK}>>:-flto>")
  # Browsers download the wasm, so only code that runs for every byte or value is compiled for speed.
  # Such a file says so in its first lines: "// Speed: hot" or, where the smaller code is as fast, "// Speed: warm".
  # Its [[gnu::cold]] functions are still made as small as can be.
  foreach(source IN LISTS core_sources)
    file(STRINGS ${source} speed REGEX "^// Speed: " LIMIT_INPUT 2000)
    if(speed MATCHES "hot")
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -O2)
    elseif(speed MATCHES "warm")
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Os)
    endif()
  endforeach()
else()
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(-g1 -D_GLIBCXX_ASSERTIONS ${sanitizers} "$<$<BOOL:${ROWTREE_FUZZ}>:-O2;-fsanitize=fuzzer-no-link>")
  add_link_options(${sanitizers})
endif()

include_directories(cpp)

# Object libraries throughout, because nothing refers to a job's file: it registers itself.
if(EMSCRIPTEN)
  # Each folder of cpp/jobs is a module, so that a browser downloads only the one with its job. The linker drops what a
  # module's jobs do not use. One loader serves all, so exports.js is linked: it keeps their names from being minified.
  set(job_sources ${core_sources})
  list(FILTER job_sources INCLUDE REGEX "/cpp/jobs/[a-z]+/[a-z_]+[.]cpp$")
  list(REMOVE_ITEM core_sources ${job_sources})
  add_library(core OBJECT ${core_sources} cpp/bindings/bindings.cpp)
  link_libraries(core embind)
  add_link_options(
    "$<IF:$<BOOL:${ROWTREE_QUICK_LINK}>,-O1,-Oz;-flto>" --profiling-funcs -msimd128 -fwasm-exceptions -fno-rtti
    -Wno-version-check -lexports.js
    # The engine optimises a whole function once part of it is hot, at every start. So cold code, which a large stack
    # frame gives away, is not inlined for having one caller. Low memory is the far end of the stack.
    -Wl,-mllvm,-inline-max-stacksize=64
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=30,--low-memory-unused
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile
    -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sEXPORTED_RUNTIME_METHODS=HEAPU8 -sMALLOC=emmalloc
    -sSTACK_SIZE=1MB -Wl,--stack-first -sINITIAL_MEMORY=8MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB)
  # In the order of their names, functions lie beside their like, which gzip packs 3% smaller. Then the names go.
  execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config${EMCC_SUFFIX} BINARYEN_ROOT
    OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(sort_functions ${binaryen}/bin/wasm-opt --reorder-functions-by-name --strip-debug --optimize-level=2
    --shrink-level=2 --enable-exception-handling --enable-simd --enable-bulk-memory --enable-sign-ext
    --enable-nontrapping-float-to-int --enable-multivalue --enable-reference-types)
  foreach(source IN LISTS job_sources)
    string(REGEX REPLACE ".*/cpp/jobs/([a-z]+)/.*" "\\1" folder ${source})
    if(NOT TARGET ${folder}_jobs)
      add_library(${folder}_jobs OBJECT)
      string(REPLACE "rowtree-main" "rowtree" module rowtree-${folder})
      add_executable(${module} $<TARGET_OBJECTS:${folder}_jobs>)
      if(NOT ROWTREE_QUICK_LINK)
        add_custom_command(TARGET ${module} POST_BUILD COMMAND ${sort_functions} ${module}.wasm -o ${module}.wasm)
      endif()
    endif()
    target_sources(${folder}_jobs PRIVATE ${source})
  endforeach()
  # The main module also does all that these two do, so that it is the only one that `init` needs for them.
  target_link_libraries(rowtree PRIVATE table_jobs xml_jobs)
  return()
endif()

add_library(core OBJECT ${core_sources})
target_precompile_headers(core PRIVATE <algorithm> <array> <map> <memory> <optional> <span> <string> <vector>)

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
