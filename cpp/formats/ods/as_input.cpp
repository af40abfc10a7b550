#include "formats/ods/book.h"
#include "formats/sheet/reading.h"

namespace rowtree::ods {
namespace {

const ReaderKind kKind{sheet::input_format<make_book>("ods")};

}  // namespace
}  // namespace rowtree::ods
