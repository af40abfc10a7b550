#include "formats/sheet/reading.h"
#include "formats/xls/book.h"

namespace rowtree::xls {
namespace {

const ReaderKind kKind{sheet::input_format<make_book>("xls")};

}  // namespace
}  // namespace rowtree::xls
