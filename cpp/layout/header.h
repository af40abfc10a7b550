// A table's header: its names, and how the rows below fit them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "layout/first_rows.h"
#include "layout/readings.h"
#include "pipeline/settings.h"

namespace rowtree::table {

struct Header {
  /// One for each column, trimmed and distinct. None when the table has no header.
  std::vector<std::string> headings;
  /// The header's rows and any units as they are written, trimmed, up to the last filled cell.
  std::vector<std::vector<std::string>> written;
  /// The first cells of the titles and the preamble, which come again where files were joined.
  std::vector<std::string> titles;
  /// The `wording_of` each of those rows.
  std::vector<std::string> title_wordings;
  /// Where the first and the last row of names begin. 0 if the source has none.
  std::uint64_t line = 0;
  std::uint64_t last_line = 0;
  /// No row above it is data.
  std::uint64_t data_line = 0;
  /// The columns that have no name, and no value in the first rows. Of a text file, only those after the last name.
  std::vector<std::size_t> spacers;
  /// There was to be a header, and the file has no row.
  bool is_missing = false;
  /// A header was looked for, and the first row turned out to be data.
  bool is_absent = false;
  /// Every row ends in blank cells that have no name.
  bool has_trailing_delimiters = false;
  /// When every row is wider than the header: what would read them.
  std::vector<Remedy> for_wider_rows;
  Spacing spacing;
  /// Once a further table has been appended: the first one's columns, and then those that only later ones have.
  std::vector<std::string> appended;

  [[nodiscard]] const std::vector<std::string>& of_all_tables() const { return appended.empty() ? headings : appended; }
};

class HeaderReader {
 public:
  HeaderReader(const Settings& settings, Diagnostics diagnostics) : settings_(&settings), diagnostics_(diagnostics) {}

  /// For each row that is not empty, until the first that is not: whether the options put it above the header.
  bool skips(const Row& row);
  /// Whether the source's rows may hold a header at all.
  [[nodiscard]] bool expects_header() const;
  [[nodiscard]] bool has_enough(const FirstRows& rows, bool is_ragged) const;

  /// `rows` begin with the first that was not skipped.
  Header read(const FirstRows& rows, bool is_ragged);
  /// For a source that has its own.
  [[nodiscard]] Header name(std::span<const std::string> headings) const;

 private:
  /// The options leave open which rows the header has.
  [[nodiscard]] bool searches() const;
  [[nodiscard]] Header without_rows() const;
  [[nodiscard]] Reading choose(std::span<const Sketch> rows, bool is_ragged) const;
  [[nodiscard]] Remedy remedy_for(const Reading& reading, std::span<const Reading> all,
                                  std::span<const Sketch> rows) const;
  void check_counted_header(std::span<const Sketch> rows, bool is_ragged) const;
  void report(const Reading& reading, std::span<const Sketch> rows, const Header& header) const;
  void fit_to_rows(std::span<const Sketch> body, std::vector<std::string>& names, Header& header) const;
  void warn_of_new_names(const Header& header, std::span<const std::string> names) const;

  const Settings* settings_;
  Diagnostics diagnostics_;
  std::uint64_t rows_skipped_ = 0;
  /// Of the fullest skipped row that has only labels.
  std::uint64_t likeliest_line_ = 0;
  std::size_t likeliest_width_ = 0;
};

}  // namespace rowtree::table
