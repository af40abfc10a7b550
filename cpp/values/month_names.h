// The months of one language, so that its dates can be read as English ones.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rowtree::table {

class MonthNames {
 public:
  /// As `Host::month_names` gives them, in three lines. The first has the months, twelve at a time, and the second what
  /// else a date may hold, such as weekdays; each of these phrases ends in '|'. The third names the calendar.
  explicit MonthNames(std::string_view words);

  /// `3 de febrero de 2026` is `3  feb  2026`. Nothing if it has neither a month's name nor a Buddhist year.
  [[nodiscard]] std::optional<std::string> to_english(std::string_view text) const;

 private:
  struct Phrase {
    std::string text;
    /// From 0, or -1 for a phrase that is dropped.
    int month;
  };

  /// The longest that `text` begins with, or null.
  [[nodiscard]] const Phrase* find(std::string_view text, bool takes_months) const;

  std::vector<Phrase> phrases_;
  bool is_buddhist_ = false;
};

}  // namespace rowtree::table
