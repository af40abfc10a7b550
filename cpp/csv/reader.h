// Rows from a job's input: settles the dialect, then leaves out blank lines, comments and the footer.
#pragma once

#include "base/context.h"
#include "base/invalid_rows.h"
#include "csv/row.h"

namespace rowtree::csv {

/// Reads `delimiter`, `quote`, `escape`, `lineEnding`, `comment`, `trim` and `footerRows`, and fills
/// `report.detected`. Header rows, all-empty rows and `counts.rows_read` are the caller's. One reader makes one pass.
class Reader {
 public:
  explicit Reader(Context& context);

  Read next();
  [[nodiscard]] const Row& row() const;
  /// Known once a row has been read.
  [[nodiscard]] std::string_view delimiter() const;
};

/// For a row whose `malformed_cell` is set.
void reject_malformed(const Row& row, InvalidRows& invalid_rows);

}  // namespace rowtree::csv
