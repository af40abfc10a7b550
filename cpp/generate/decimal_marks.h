// Numbers such as 1.200, in a column whose sample does not settle the decimal mark.
//
// The schema's own spelling is the likely one, so the point is taken as the mark. That guess is not made in a file with
// semicolons, which is what a spreadsheet saves where the mark is a comma, and it is taken back if the table turns out
// to have a decimal comma anywhere.
#pragma once

#include <string>
#include <string_view>

#include "base/context.h"
#include "table/spelling.h"

namespace rowtree::generate {

class DecimalMarks {
 public:
  explicit DecimalMarks(Context& context) : context_(&context) {}

  /// As `table::read_number`.
  table::Fit read(std::string_view text, char decimal_mark, Buffer& out);
  /// After the first pass: warns of a guess, or fails if the table speaks against it.
  void judge_guess() const;

 private:
  [[nodiscard]] bool may_guess(std::string_view text) const;

  Context* context_;
  /// The first value of each kind, quoted; empty for none.
  std::string guessed_;
  std::string with_comma_;
};

}  // namespace rowtree::generate
