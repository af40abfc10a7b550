// Matches a pattern in time linear in the value, by a deterministic automaton that is built as values need it.
//
// Characters that belong to the same classes are one *symbol*. A *row* of the table stands for a set of the
// nondeterministic automaton's states, and holds the row that follows on each symbol. A missing entry is 0, and is
// filled in on first use. When the table outgrows its budget it is emptied and fills again.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/host.h"
#include "base/name_table.h"
#include "xsd/load/store.h"
#include "xsd/regex/automaton.h"
#include "xsd/regex/pattern_syntax.h"

namespace rowtree::xsd {

class Pattern {
 public:
  /// `source` must outlive the pattern. Throws `Error`, which has no place yet.
  Pattern(std::string_view source, Host& host);

  /// Whether the whole of `value` matches. Throws if counted repeats make that too costly for so long a value.
  bool matches(std::string_view value);
  [[nodiscard]] std::string_view source() const { return source_; }

 private:
  using Numbers = std::vector<std::uint32_t>;

  /// Numbers the distinct lists that it is shown, from 1.
  class Catalog {
   public:
    std::uint32_t number_of(const Numbers& list);
    void copy(std::uint32_t number, Numbers& list) const;
    void clear();
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

   private:
    NameMap numbers_;
    std::vector<std::string_view> lists_;
    std::size_t bytes_ = 0;
  };

  void extend_horizon(std::size_t length);
  std::uint32_t symbol_of(char32_t character);
  std::uint32_t follow(std::uint32_t row, char32_t character);
  /// Rows are known by where they start in `table_`.
  std::uint32_t row_of(const Numbers& states);
  void clear_table();

  std::string_view source_;
  Host& host_;
  Store store_;
  PatternSyntax syntax_;
  Automaton automaton_;
  std::size_t horizon_ = 0;

  /// Symbols by character, in pages of 128 that are made on demand. 0 is not yet known.
  std::array<std::uint32_t, 128> ascii_symbols_{};
  Numbers page_starts_;
  Numbers pages_;
  /// Each symbol's classes, and each row's states.
  Catalog symbols_;
  Catalog rows_;

  /// A row has an entry for each symbol, the 0 among them, and ends in whether it accepts.
  Numbers table_;
  std::uint32_t row_size_ = 8;
  Numbers classes_;
  Numbers from_;
  Numbers to_;
};

}  // namespace rowtree::xsd
