// Excel 2003 XML.
#include "formats/spreadsheetml/book.h"
#include "sheet_support.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return rowtree::fuzz::check_book(rowtree::spreadsheetml::make_book, {{"file", ""}}, data, size);
}
