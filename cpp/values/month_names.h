// The months of one language, so that its dates can be read as English ones.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rowtree::table {

class MonthNames {
 public:
  /// As `Host::month_names` gives them: each word ends in '|'; the months come twelve at a time, and after a line feed
  /// the other words that a date may hold, such as weekdays.
  explicit MonthNames(std::string_view words);

  /// `3 de febrero de 2026` is `3  feb  2026`. Nothing if it names no month.
  [[nodiscard]] std::optional<std::string> to_english(std::string_view text) const;

 private:
  std::string months_;
  std::string others_;
};

}  // namespace rowtree::table
