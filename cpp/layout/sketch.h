// A row described once, for all that has to judge what it is: a title, a header, data, a total or a note.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/row.h"

namespace rowtree::table {

/// Up to the last cell that is not blank, and at least 1.
std::size_t filled_width(const Row& row);
/// The line on which a row of text ends.
std::uint64_t last_line_of(const Row& row);

/// What a cell looks like, however it is written. A `null` is a word for no value, and an `address` is for mail or the
/// web.
enum class Look : std::uint8_t { blank, null, label, number, moment, address, flag };
constexpr bool is_value(Look look) { return look > Look::label; }
/// `text` has no outer spaces.
Look look_of(std::string_view text);

/// Its views last as long as the row's text.
struct Sketch {
  void describe(const Row& row);

  [[nodiscard]] std::size_t width() const { return cells.size(); }
  [[nodiscard]] std::string_view cell(std::size_t column) const { return column < width() ? cells[column] : ""; }
  [[nodiscard]] Look look(std::size_t column) const { return column < width() ? looks[column] : Look::blank; }
  [[nodiscard]] bool has(std::size_t column) const { return look(column) != Look::blank; }
  [[nodiscard]] bool is_lone() const { return filled == 1; }
  [[nodiscard]] bool begins_with_value() const { return is_value(looks[first]); }
  /// It pairs labels with their values, as "Account:;Savings" does.
  [[nodiscard]] bool is_keyed() const;
  [[nodiscard]] bool has_repeated_cell() const;
  [[nodiscard]] std::size_t count_column_names() const;

  /// Trimmed.
  std::vector<std::string_view> cells;
  std::vector<Look> looks;
  std::vector<std::uint32_t> merged_across;
  std::uint64_t line = 0;
  std::size_t malformed_cell = 0;
  /// Counts of cells.
  std::size_t filled = 0;
  std::size_t labels = 0;
  std::size_t values = 0;
  /// The first filled column, and the one past the last.
  std::size_t first = 0;
  std::size_t filled_width = 0;
  /// A blank line or an empty row lies above it.
  bool follows_gap = false;

 private:
  mutable std::optional<std::size_t> column_names_;
};

/// The row's words without its digits, which differ from page to page of one report.
std::string wording_of(const Sketch& row);

}  // namespace rowtree::table
