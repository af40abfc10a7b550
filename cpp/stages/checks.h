// Checks that one row's formulas cannot make: across rows, and of the header.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "pipeline/row_stage.h"

namespace rowtree::table {

/// Its views are of the job's options.
struct RowChecks {
  struct Note {
    std::string_view column;
    std::string_view text;
  };

  /// Columns in which no value may come twice, and those that may have only one value. Blanks do not count.
  std::vector<std::string_view> unique;
  std::vector<std::string_view> same;
  /// Each is logged for the first row in which its column is true.
  std::vector<Note> notes;
  std::size_t max_buffered_bytes = 0;
};

/// It belongs after the formulas, whose columns it may check.
std::unique_ptr<RowStage> make_row_checks(RowChecks checks, Diagnostics diagnostics);

/// A name that suggests an optional column: its own, or another word for it.
struct Lookalike {
  std::string_view name;
  std::string_view column;
};

/// Raises a loss for a column that nothing uses, and whose name is nearly that of a lookalike.
/// `uses` is every text of the options that may name a column. It belongs before the formulas.
std::unique_ptr<RowStage> make_header_check(std::vector<Lookalike> lookalikes, std::vector<std::string_view> uses,
                                            Diagnostics diagnostics);

}  // namespace rowtree::table
