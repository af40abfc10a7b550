// An Excel 97-2003 workbook: a compound file, or its records alone.
#include "formats/xls/book.h"
#include "sheet_support.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return rowtree::fuzz::check_book(rowtree::xls::make_book, {{"file", ""}}, data, size);
}
