// A formula as a tree of terms. Each term has one type, and keeps its own latest result, so a row allocates nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/decimal.h"
#include "base/hints.h"
#include "base/invalid_rows.h"
#include "pipeline/row.h"
#include "stages/formula/environment.h"
#include "values/moments.h"
#include "values/types.h"

namespace rowtree::formula {

using table::Type;

inline constexpr std::size_t kMostFormulaCharacters = 8'192;
inline constexpr std::size_t kMostDepth = 200;
inline constexpr std::size_t kMostDigits = 1'000;
/// Of all the text that one formula builds for one row.
inline constexpr std::size_t kMostTextBytes = std::size_t{16} << 20;

/// Only the member for the term's type has a meaning.
struct Datum {
  bool truth = false;
  std::string_view text;
  /// Of a cell that is handed on as it is.
  table::CellType cell_type = table::CellType::unknown;
  Decimal number;
  table::Moment moment;
};

struct Term;

struct Evaluation {
  Environment* environment = nullptr;
  /// The formula's input, if it has just one. ERROR lays its fault to that, or else to the cell that it quotes.
  const Term* only_cell = nullptr;
  std::size_t text_bytes = 0;
};

[[noreturn]] ROWTREE_COLD void refuse_text_size();
void append_text(Buffer& out, std::string_view text);

/// Null is a blank, but text is never null: its blank is empty. Throws a `Fault` for an invalid row.
using Run = const Datum* (*)(Term&);

struct Term {
  const Datum* get() { return run == nullptr ? result : run(*this); }
  const Datum* operand(std::size_t index) { return operands[index]->get(); }
  std::string_view text_operand(std::size_t index) { return operand(index)->text; }

  const Datum* give_truth(bool truth) {
    datum.truth = truth;
    return &datum;
  }
  const Datum* give_text(std::string_view text) {
    datum.text = text;
    return &datum;
  }
  const Datum* give_integer(std::int64_t number) {
    datum.number.assign(number, 0);
    return &datum;
  }
  void count_text(std::size_t bytes) const {
    evaluation->text_bytes += bytes;
    if (evaluation->text_bytes > kMostTextBytes) refuse_text_size();
  }
  /// Adds to `buffer`, within the limit.
  void write(std::string_view text) {
    count_text(text.size());
    append_text(buffer, text);
  }

  /// Null for a term whose `result` is set from outside, or never changes.
  Run run = nullptr;
  std::vector<Term*> operands;
  /// Tells apart the functions that share a `run`.
  int variant = 0;
  Type type = Type::text;
  const Datum* result = &datum;
  Datum datum;
  Buffer buffer;
  Evaluation* evaluation = nullptr;

  /// For text: how a number or date in it is spelled, what it is likely to be, and the column or param that it is from.
  table::Spelling spelling;
  Type likely = Type::text;
  std::string origin;
  bool is_param = false;

  /// Where it begins in the formula, in bytes.
  std::size_t offset = 0;
  std::size_t depth = 0;
  bool is_constant = false;
};

/// Makes the row invalid.
[[noreturn]] ROWTREE_COLD void refuse(Pieces cause, const char* code = "FORMULA_BAD_VALUE");
/// The same, for what is wrong with the text of `source`.
[[noreturn]] ROWTREE_COLD void refuse_text(const Term& source, std::string_view text, Pieces cause);

}  // namespace rowtree::formula
