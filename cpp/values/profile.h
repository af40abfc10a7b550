// What the sampled values of one column have in common: their type and their spelling.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "pipeline/row.h"
#include "values/spelling.h"
#include "values/types.h"

namespace rowtree::table {

class Profile {
 public:
  /// With `every_vote`, values still count toward the spelling once the column is
  /// known to be text, as those of a declared type must.
  void add(const Row& row, std::size_t column, const Spelling& given, bool every_vote, Buffer& scratch);

  /// Fills in what `spelling` leaves open, as most of the values that can be read in one way only have it.
  void settle(Spelling& spelling) const;

  /// The type that every value has beyond doubt. `Type::text` when there was no value.
  [[nodiscard]] Type type() const;
  /// The type that only an open or mixed spelling keeps the column from having, else `Type::text`.
  [[nodiscard]] Type doubted_type() const;
  /// The first value, cut short when long. Empty when there was none.
  [[nodiscard]] const std::string& example() const { return example_; }
  /// The first value that could mean two things, else the first value.
  [[nodiscard]] const std::string& doubtful_example() const {
    return doubtful_example_.empty() ? example_ : doubtful_example_;
  }

  /// The first value that is neither a number nor a date.
  struct Stray {
    std::string text;
    std::uint64_t line = 0;
  };
  /// Null unless most of the other values are, or all of them but the `null_words`.
  [[nodiscard]] const Stray* stray() const {
    return strays_ > 0 && typed_ > 0 && (typed_ > strays_ || strays_ == nulls_) ? &stray_ : nullptr;
  }
  [[nodiscard]] bool has_strays() const { return strays_ > 0; }
  /// The first few strays that look like a way to write no value, if every stray does.
  [[nodiscard]] std::span<const std::string> null_words() const {
    return strays_ == nulls_ ? std::span(null_words_) : std::span<const std::string>();
  }

 private:
  /// Of the two ways to spell a number (point, comma) or a date (day first, month first).
  struct Votes {
    std::array<std::uint32_t, 2> for_way{};
    bool has_ambiguous = false;

    void add(bool is_second_way) { ++for_way[is_second_way ? 1 : 0]; }
    [[nodiscard]] bool is_in_doubt() const {
      return for_way[0] > 0 ? for_way[1] > 0 : has_ambiguous && for_way[1] == 0;
    }
  };

  [[nodiscard]] Type likely_type() const;
  [[nodiscard]] bool is_in_doubt(Type type) const;
  unsigned number_types(std::string_view text, char decimal_mark, Buffer& scratch);
  unsigned moment_types(std::string_view text, const Spelling& given);
  /// False unless the value is of the usual kind, which takes no more than a look.
  bool add_plain(PaddedView text, const Spelling& given);
  void add_stray(std::string_view text, std::uint64_t line);

  /// One bit for each `Type` that every value so far may have.
  unsigned types_ = ~0U;
  Votes marks_;
  Votes orders_;
  /// Whether there is a value such as 1.234, and one such as 1,234.
  std::array<bool, 2> has_lone_mark_{};
  bool has_short_year_ = false;
  bool has_only_addresses_ = true;
  std::string example_;
  std::string doubtful_example_;
  std::uint64_t typed_ = 0;
  std::uint64_t strays_ = 0;
  std::uint64_t nulls_ = 0;
  Stray stray_;
  std::vector<std::string> null_words_;
};

}  // namespace rowtree::table
