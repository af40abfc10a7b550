#include "formats/sheet/reading.h"
#include "formats/spreadsheetml/book.h"

namespace rowtree::spreadsheetml {
namespace {

const ReaderKind kKind{sheet::input_format<make_book>("spreadsheetml")};
const ReaderKind kHtmlKind{sheet::input_format<make_book>("html")};

}  // namespace
}  // namespace rowtree::spreadsheetml
