// Where a table begins among its file's first rows. Each way to read them is a candidate, and has a cost: for the rows
// that it discards, for a header that does not look like one, and for rows below that it cannot explain.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "layout/column_looks.h"
#include "layout/sketch.h"
#include "pipeline/names.h"
#include "pipeline/settings.h"

namespace rowtree::table {

/// Its numbers are places among the sketches.
struct Reading {
  /// The rows above it are titles or a preamble.
  std::size_t top = 0;
  std::size_t header_rows = 1;
  bool has_units = false;
  int cost = 0;

  [[nodiscard]] std::size_t body() const { return top + header_rows + (has_units ? 1 : 0); }
};

class Readings {
 public:
  /// There is at least one row. With `headingLine`, the first is on that line.
  Readings(std::span<const Sketch> rows, const Settings& settings, bool is_ragged);

  /// The cheapest first, and then any that cost about the same.
  [[nodiscard]] std::vector<Reading> best() const;
  /// How the row compares with those below it.
  [[nodiscard]] const Comparison& comparison(std::size_t row) const { return facts_[row].comparison; }

 private:
  struct Facts {
    /// Of the next rows, up to another table. Empty for a row in the midst of a body, which can head nothing.
    ColumnLooks below;
    Comparison comparison;
    /// A gap, a title, a preamble or a change of width sets it off from the row above.
    bool is_apart = false;
    bool is_keyed = false;
    /// An earlier row has the same words.
    bool is_repeat = false;
  };

  /// Nothing for a reading that makes no sense.
  using Cost = std::optional<int>;

  [[nodiscard]] bool is_apart(std::size_t row) const;
  [[nodiscard]] bool may_head(std::size_t row) const;
  void look_below(std::size_t row);
  [[nodiscard]] bool is_header_like(std::size_t row) const;
  [[nodiscard]] bool shows_table(std::size_t row) const;
  [[nodiscard]] bool has_listed_fields(std::size_t row) const;
  [[nodiscard]] bool may_be_data(std::size_t row) const;

  [[nodiscard]] Cost cost_of(const Reading& reading) const;
  [[nodiscard]] Cost cost_above(const Reading& reading) const;
  [[nodiscard]] int cost_of_discarding(std::size_t row, const Reading& reading) const;
  [[nodiscard]] int cost_of_only_title(const Reading& reading) const;
  [[nodiscard]] Cost cost_without_header(std::size_t top) const;
  [[nodiscard]] Cost cost_of_header(const Reading& reading) const;
  [[nodiscard]] bool joins(std::size_t upper, const Reading& reading) const;
  [[nodiscard]] Cost cost_of_units(std::size_t row) const;
  [[nodiscard]] int cost_below(const Reading& reading) const;

  std::span<const Sketch> rows_;
  const Settings* settings_;
  bool is_ragged_;
  bool has_one_column_;
  /// The first row that `dataStartLine` admits.
  std::size_t data_start_;
  std::vector<Facts> facts_;
};

}  // namespace rowtree::table
