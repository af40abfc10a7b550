// Rows from a job's input: settles the dialect, then leaves out blank lines, comments and the footer.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/context.h"
#include "base/invalid_rows.h"
#include "csv/dialect.h"
#include "csv/footer.h"
#include "csv/row.h"
#include "csv/scanner.h"

namespace rowtree::csv {

/// Reads `delimiter`, `quote`, `escape`, `lineEnding`, `comment`, `trim` and `footerRows`, and fills
/// `report.detected`. Header rows, all-empty rows and `counts.rows_read` are the caller's. One reader makes one pass.
class Reader {
 public:
  explicit Reader(Context& context);
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  Read next() {
    if (!is_direct_) return next_with_care();
    const Read read = scanner_->next();
    if (read == Read::end) report_end();
    return read;
  }
  [[nodiscard]] const Row& row() const { return *row_; }
  /// Known once a row has been read.
  [[nodiscard]] std::string_view delimiter() const { return dialect_.delimiter; }

 private:
  /// For the first rows, which are checked for signs of a wrong dialect, and for all when there is a footer.
  Read next_with_care();
  Read scan();
  bool settle_dialect();
  void check_first_rows(const Row& row);
  void report_end();

  Context* context_;
  Dialect dialect_;
  std::optional<Scanner> scanner_;
  std::optional<Footer> footer_;
  const Row* row_ = nullptr;
  std::uint32_t rows_to_check_ = 5;
  bool is_direct_ = false;
  bool has_ended_ = false;
};

/// For a row whose `malformed_cell` is set.
void reject_malformed(const Row& row, InvalidRows& invalid_rows);

}  // namespace rowtree::csv
