// Makes a sheet format an input format: `const ReaderKind kKind{sheet::input_format<make_book>("ods")};`
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "formats/sheet/book.h"
#include "pipeline/formats.h"

namespace rowtree::sheet {

using MakeBook = std::shared_ptr<Book> (*)(Parts& parts, const Limits& limits, Budget& budget);

std::unique_ptr<table::RowSource> open_rows(const Reading& reading, MakeBook make_book);
/// The visible sheets that hold a table.
Status list_tables(const Reading& reading, MakeBook make_book, std::vector<std::string>& names);

template <MakeBook kMakeBook>
// NOLINTNEXTLINE(bugprone-exception-escape): the lambdas are only stored here.
constexpr InputFormat input_format(const char* name) noexcept {
  return {.name = name,
          .open_rows = [](const Reading& reading) { return open_rows(reading, kMakeBook); },
          .list_tables = [](const Reading& reading,
                            std::vector<std::string>& names) { return list_tables(reading, kMakeBook, names); }};
}

}  // namespace rowtree::sheet
