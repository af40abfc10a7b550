// A table's header: which row holds the headings, what they are, and how the rows below fit them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "layout/first_rows.h"
#include "pipeline/settings.h"

namespace rowtree::table {

struct Header {
  /// One for each column, trimmed and distinct. None when the table has no headings.
  std::vector<std::string> headings;
  /// The heading row's cells as they are, trimmed, up to the last filled one. None if it is no row of the source.
  std::vector<std::string> written;
  std::uint64_t line = 0;
  /// There were to be headings, and the file has no row.
  bool is_missing = false;
  /// Every row ends in blank cells that have no heading.
  bool has_trailing_delimiters = false;
  /// When every row is wider than the headings: what would read them.
  std::vector<Remedy> for_wider_rows;
  /// What would read the heading row as data.
  std::vector<Remedy> for_reading_as_data;
};

class HeaderReader {
 public:
  HeaderReader(const Settings& settings, Diagnostics diagnostics) : settings_(&settings), diagnostics_(diagnostics) {}

  /// For each row that is not empty, until the first that is not: whether the options put it above the headings.
  bool skips(const Row& row);
  /// The options leave open where the headings are.
  [[nodiscard]] bool searches() const;
  /// Whether the source's rows may hold headings at all.
  [[nodiscard]] bool expects_headings() const;

  /// `rows` begin with the first that was not skipped.
  Header read(FirstRows& rows, bool is_ragged);
  /// For a source that has its own.
  [[nodiscard]] Header name(std::span<const std::string> headings) const;

 private:
  void fit_to_rows(FirstRows& rows, std::size_t number, std::vector<std::string>& cells, Header& header) const;
  [[nodiscard]] std::vector<Remedy> remedies_for_data(const FirstRows::Sketch& headings, bool is_first_row) const;
  [[nodiscard]] std::vector<Remedy> remedies_for_missing(FirstRows& rows, std::size_t number,
                                                         const Header& header) const;
  void warn_of_new_names(const Header& header, std::span<const std::string> cells, Remedies remedies) const;

  const Settings* settings_;
  Diagnostics diagnostics_;
  std::uint64_t rows_skipped_ = 0;
  /// The fullest skipped row that has only labels.
  FirstRows::Sketch likeliest_skipped_;
};

}  // namespace rowtree::table
