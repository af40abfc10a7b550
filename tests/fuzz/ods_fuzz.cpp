// The content and the styles of an OpenDocument spreadsheet.
#include "formats/ods/book.h"
#include "sheet_support.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return rowtree::fuzz::check_book(rowtree::ods::make_book, {{"content.xml", ""}, {"styles.xml", "<s/>"}}, data, size);
}
