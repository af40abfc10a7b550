#include "generate/decimal_marks.h"

#include "base/error.h"
#include "generate/decimal_sum.h"
#include "table/numbers.h"

namespace rowtree::generate {

table::Fit DecimalMarks::read(std::string_view text, char decimal_mark, Buffer& out) {
  const table::Fit fit = table::read_number(text, decimal_mark, out);
  if (fit == table::Fit::ambiguous && may_guess(text)) {
    if (guessed_.empty()) guessed_ = excerpt(text);
    return table::read_number(text, '.', out);
  }
  if (table::is_read(fit) && decimal_mark != '.' && with_comma_.empty() && text.contains(',')) {
    Buffer ignored;
    if (decimal_mark == ',' || !table::is_read(table::read_number(text, '.', ignored))) with_comma_ = excerpt(text);
  }
  return fit;
}

bool DecimalMarks::may_guess(std::string_view text) const {
  const std::string_view detected = context_->report.detected["delimiter"].text();
  return context_->options["delimiter"].text(detected) != ";" && Decimal(text).is_well_formed();
}

void DecimalMarks::judge_guess() const {
  if (guessed_.empty()) return;
  if (!with_comma_.empty()) {
    fail("GENERATE_DECIMAL_MARK", {},
         {"the point in ", guessed_, " may group thousands, since the table also has ", with_comma_,
          "; `decimalMark` says which is meant"});
  }
  context_->report.warn(
      "GENERATE_DECIMAL_POINT", 0,
      {"the point in values such as ", guessed_, " was read as the decimal mark; `decimalMark` settles it"});
}

}  // namespace rowtree::generate
