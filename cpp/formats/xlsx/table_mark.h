// A sheet cannot always bear its table's name, and a long table needs several. A hidden defined name then says which
// table a sheet holds. It names the sheet, so it does not apply to a copy, or to a sheet that someone has renamed.
#pragma once

#include <string>
#include <string_view>

namespace rowtree::xlsx {

struct TableMark {
  /// Of the defined name.
  static constexpr std::string_view kPrefix = "rowtree_sheet_";

  std::string sheet;
  /// The table began in an earlier sheet.
  bool continues = false;
  std::string table;

  /// The text `sheet/first/table` or `sheet/next/table`. No sheet's name has a slash.
  [[nodiscard]] std::string formula() const;
  static TableMark read(std::string_view formula);
};

}  // namespace rowtree::xlsx
