// An xlsx workbook (ECMA-376). Opening it reads one part after another:
//
//   _rels/.rels, workbook.xml and its relationships, styles, shared strings
#pragma once

#include <memory>

#include "formats/sheet/book.h"

namespace rowtree::xlsx {

std::shared_ptr<sheet::Book> make_book(Parts& parts, const Limits& limits, Budget& budget);

}  // namespace rowtree::xlsx
