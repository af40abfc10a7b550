// An Excel 97-2003 workbook (BIFF8, [MS-XLS]). Its one part is the whole file, whose records are held.
#pragma once

#include <memory>

#include "formats/sheet/book.h"

namespace rowtree::xls {

std::shared_ptr<sheet::Book> make_book(Parts& parts, const Limits& limits, Budget& budget);

}  // namespace rowtree::xls
