#include "formats/sheet/reading.h"
#include "formats/xlsx/book.h"

namespace rowtree::xlsx {
namespace {

const ReaderKind kKind{sheet::input_format<make_book>("xlsx")};

}  // namespace
}  // namespace rowtree::xlsx
