// How one CSV file is spelled.
#pragma once

#include <cstdint>
#include <string>

namespace rowtree::csv {

enum class LineEnding : std::uint8_t {
  /// CRLF, CR and LF, and a rarer ending too if it is the first one met.
  mixed,
  /// Only the one that is met first.
  first,
  given,
};

struct Dialect {
  /// Empty until it is detected.
  std::string delimiter;
  /// Empty: no quoting.
  std::string quote = "\"";
  std::string escape = "\"";
  std::string comment;
  LineEnding line_ending = LineEnding::mixed;
  /// For `LineEnding::given`.
  std::string given_ending;
  bool trim = false;
  /// Otherwise a line break ends the row, even inside quotes.
  bool has_multiline_cells = true;
  bool unescapes_formulas = false;
  /// The options leave these to the file: whether its quote is `'`, whether spaces follow its delimiters, and whether
  /// `="007"` stands for `007`.
  bool detects_quote = false;
  bool detects_trim = false;
  bool unwraps_text_formulas = false;
  /// Only its first bytes have shown the file to be CSV.
  bool may_be_other_format = false;
};

}  // namespace rowtree::csv
