// A sheet cannot always bear its table's name, and a long table needs several. A hidden defined name then says which
// table a sheet holds. It names the sheet, so it does not apply to a copy, or to a sheet that someone has renamed.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace rowtree::xlsx {

/// A part of 4 GiB would need Zip64, which spreadsheets refuse. The rest is room for one more row.
inline constexpr std::uint64_t kMostSheetBytes = std::uint64_t{3} << 30U;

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
