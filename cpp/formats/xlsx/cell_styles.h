// The styles of a workbook being written. Each is made when a cell first needs it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/xml/writer.h"
#include "values/moments.h"

namespace rowtree::xlsx {

inline constexpr std::string_view kMainNamespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

/// A cell's `s`.
using Style = std::uint8_t;

class CellStyles {
 public:
  static constexpr Style kGeneral = 0;
  static constexpr Style kHeading = 1;
  /// Keeps `007` and `=1+1` text even when the cell is edited.
  static constexpr Style kText = 2;

  /// Each gives nothing once the workbook has as many formats as Excel takes.
  std::optional<Style> for_decimals(std::size_t decimals);
  /// A cell has no time zone, so the format shows it.
  std::optional<Style> for_moment(const table::Moment& moment);

  /// The content of `<styleSheet>`.
  void write(xml::Writer& xml) const;

 private:
  struct Format {
    bool has_date = false;
    bool has_time = false;
    std::size_t decimals = 0;
    std::optional<int> offset_minutes;

    bool operator==(const Format&) const = default;
    [[nodiscard]] std::string code() const;
  };

  std::optional<Style> style_of(const Format& format);

  std::vector<Format> formats_;
};

}  // namespace rowtree::xlsx
