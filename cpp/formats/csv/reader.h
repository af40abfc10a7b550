// A CSV file as a source of rows: settles the dialect, then leaves out blank lines and comments.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/diagnostics.h"
#include "formats/csv/dialect.h"
#include "formats/csv/scanner.h"
#include "pipeline/row_source.h"

namespace rowtree::csv {

class Reader final : public table::RowSource {
 public:
  Reader(Input& input, Dialect dialect, const Limits& limits, Diagnostics diagnostics);

  Status next() override;
  void restart() override { scanner_.reset(); }
  void keep_as_written() override;
  [[nodiscard]] bool restarts_freely() const override { return input_->source().is_repeatable; }
  [[nodiscard]] Fault describe_malformed(const Row& row) const override;

 private:
  bool settle_dialect();
  /// False while the input is too short to tell.
  bool detect(std::string_view start, bool can_grow);
  void report_rival(std::string_view rival, std::string_view sample) const;
  /// Looks for signs of a wrong dialect.
  void check_first_rows(const Row& row);
  void see_to_formulas();
  void report_end();

  Input* input_;
  Dialect dialect_;
  Limits limits_;
  Diagnostics diagnostics_;
  std::optional<Scanner> scanner_;
  std::uint32_t rows_to_check_ = 5;
  /// A guard has no quote to draw attention to it, so it is looked for in the first rows only.
  std::uint32_t rows_to_search_ = 200;
  bool has_begun_ = false;
  /// The cells are wanted as they are written, so a doubt about them stops nothing.
  bool is_verbatim_ = false;
  bool has_noted_unwrapping_ = false;
  bool has_warned_of_formulas_ = false;
  std::vector<PaddedView> unescaped_;
  /// Holds the cells of this row that had guards inside them.
  std::vector<Buffer> rewritten_;
};

}  // namespace rowtree::csv
