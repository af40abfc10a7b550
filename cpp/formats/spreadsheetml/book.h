// Excel 2003 XML (SpreadsheetML): one document with the styles, the names, and then each sheet.
//
// The package rewrites HTML tables in this form (js/io/sheets/html.ts). For them a sheet or a cell may be `Hidden`, a
// cell may have its own `Format`, its data may be "Untyped", and `<Date1899/>` says that days count as in LibreOffice.
#pragma once

#include <memory>

#include "formats/sheet/book.h"

namespace rowtree::spreadsheetml {

std::shared_ptr<sheet::Book> make_book(Parts& parts, const Limits& limits, Budget& budget);

}  // namespace rowtree::spreadsheetml
