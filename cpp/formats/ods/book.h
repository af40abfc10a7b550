// An OpenDocument spreadsheet (ODF 1.3). Opening it reads styles.xml, and all of content.xml to find its sheets.
#pragma once

#include <memory>

#include "formats/sheet/book.h"

namespace rowtree::ods {

std::shared_ptr<sheet::Book> make_book(Parts& parts, const Limits& limits, Budget& budget);

}  // namespace rowtree::ods
