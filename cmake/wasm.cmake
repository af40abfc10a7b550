# The wasm modules. A browser downloads only the one that has its job.
#
# A module is a list of the folders or files in cpp that register something in it. The linker adds what they use.
# js/engine/module-choice.ts chooses among them.
set(modules rowtree rowtree-table rowtree-sheets rowtree-trees rowtree-nodes rowtree-schema rowtree-transform
  rowtree-validate)
set(writers "formats/[a-z_]+/as_output")
set(row_readers "formats/(csv|objects)/as_input")
set(sheet_readers "formats/(ods|spreadsheetml|xls|xlsx)/as_input")
set(tree_readers "formats/(json|xml)/as_input")
set(formulas jobs/formula_settings)
set(rowtree jobs "formats/[a-z_]+/as_input" ${writers})
set(rowtree-table jobs/convert ${row_readers} formats/objects/as_output)
set(rowtree-sheets jobs/convert ${row_readers} ${sheet_readers} ${formulas} ${writers})
set(rowtree-trees jobs/convert ${tree_readers} ${formulas} ${writers})
set(rowtree-nodes jobs/xml jobs/json)
set(rowtree-schema jobs/schema ${row_readers} ${sheet_readers} ${formulas})
set(rowtree-transform jobs/schema/generate_xml ${row_readers} ${tree_readers} ${formulas})
set(rowtree-validate jobs/validate)

set(target_flags -msimd128 -fwasm-exceptions -fno-rtti -Wno-version-check)
add_compile_options(${target_flags} -DNDEBUG -DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0
  "SHELL:-Xclang -fno-pch-timestamp" "$<$<NOT:$<BOOL:${ROWTREE_QUICK_LINK}>>:-flto>")

# Only code that runs for every byte or value is compiled for speed. Such a file says so in its first lines:
# "// Speed: hot" or, where the smaller code is as fast, "// Speed: warm". Its ROWTREE_COLD functions are still made
# as small as can be.
foreach(source IN LISTS core_sources)
  file(STRINGS ${source} mark REGEX "^// Speed: " LIMIT_INPUT 2000)
  if(mark MATCHES "hot|warm")
    list(APPEND ${CMAKE_MATCH_0}_sources ${source})
  else()
    list(APPEND small_sources ${source})
  endif()
endforeach()
set(speeds hot warm small)
set(levels -O2 -Os -Oz)
foreach(speed level IN ZIP_LISTS speeds levels)
  add_objects(${speed} ${${speed}_sources})
  target_compile_options(${speed} PRIVATE ${level})
  list(APPEND objects $<TARGET_OBJECTS:${speed}>)
endforeach()
add_library(core STATIC ${objects})

# One loader serves all modules, so exports.js is linked: it keeps their names from being minified.
add_link_options(${target_flags} "$<IF:$<BOOL:${ROWTREE_QUICK_LINK}>,-O1,-Oz;-flto>" --profiling-funcs -lexports.js
  # The engine optimises a whole function once part of it is hot, at every start. So cold code, which a large stack
  # frame gives away, is not inlined for having one caller. Low memory is the far end of the stack.
  -Wl,-mllvm,-inline-max-stacksize=64
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=30,--low-memory-unused
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile
  -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sEXPORTED_RUNTIME_METHODS=HEAPU8 -sMALLOC=emmalloc
  -sSTACK_SIZE=1MB -Wl,--stack-first -sINITIAL_MEMORY=8MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB)

function(add_module name)
  list(JOIN ARGN "|" paths)
  add_executable(${name} "$<FILTER:${objects},INCLUDE,/cpp/(bindings|${paths})[/.]>")
  target_link_libraries(${name} PRIVATE core embind)
endfunction()

if(ROWTREE_QUICK_LINK)
  add_module(rowtree ${rowtree})
  return()
endif()

# In the order of their names, functions lie beside their like, which gzip packs 3% smaller. Then the names go.
execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config${EMCC_SUFFIX} BINARYEN_ROOT
  OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(sort_functions ${binaryen}/bin/wasm-opt --reorder-functions-by-name --strip-debug --optimize-level=2
  --shrink-level=2 --enable-exception-handling --enable-simd --enable-bulk-memory --enable-sign-ext
  --enable-nontrapping-float-to-int --enable-multivalue --enable-reference-types)
foreach(module IN LISTS modules)
  add_module(${module} ${${module}})
  add_custom_command(TARGET ${module} POST_BUILD COMMAND ${sort_functions} ${module}.wasm -o ${module}.wasm)
endforeach()
