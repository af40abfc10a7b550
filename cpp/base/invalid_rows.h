// The one place that decides what becomes of a bad row.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "base/error.h"

namespace rowtree {

enum class OnInvalidRow : std::uint8_t {
  error,
  warn,
  drop,
  /// For inspection: it is passed on, without a warning.
  list,
};

/// What is wrong with one cell.
struct Issue {
  std::string field;
  std::string value;
  const char* code = "";
  /// For the person who made the file: `"x" is not a whole number`.
  std::string message;
};

/// Why a row is invalid.
struct Fault {
  const char* code = "";
  std::string cause;
  /// Skipping the row follows them.
  std::vector<Remedy> remedies;
  std::vector<Issue> issues;
  /// Such rows are passed on when others are dropped.
  bool has_bad_date = false;
  /// It lies in the kind of the value, and so is likely to be in every row.
  bool is_of_column = false;
};

/// As an editor counts them: CRLF is one.
std::uint64_t count_line_breaks(std::string_view text);

class InvalidRows {
 public:
  InvalidRows(OnInvalidRow mode, Diagnostics diagnostics) : mode_(mode), diagnostics_(diagnostics) {}

  /// Fails, or counts the row and passes it on. `text` is the row as it stands in the file; with a byte offset
  /// in `position`, its line breaks say where the row ends.
  void reject(const Fault& fault, const Position& position, std::string_view text) const;

 private:
  OnInvalidRow mode_;
  Diagnostics diagnostics_;
};

}  // namespace rowtree
