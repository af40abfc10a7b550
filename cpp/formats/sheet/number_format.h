// What a cell's number format says that its number is (ECMA-376 part 1, 18.8.30 and 18.8.31). Every sheet format
// spells its formats in this notation, or is translated into it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.h"
#include "base/buffer.h"

namespace rowtree::sheet {

enum class Shows : std::uint8_t {
  number,
  /// Digits that are a code and no quantity: `00000`, `00-00-00`.
  mask,
  /// Only fixed text, or nothing.
  literal,
  date,
  time,
  date_and_time,
  /// A date in some languages, and a time in others.
  date_or_time,
  /// Hours, minutes or seconds that go on past a day: `[h]:mm`.
  duration,
};

constexpr bool is_temporal(Shows shows) { return shows >= Shows::date; }

/// The part of a format between two semicolons.
struct FormatSection {
  /// `[<=9999999]`
  struct Condition {
    bool takes_less = true;
    bool takes_equal = true;
    bool takes_more = true;
    double limit = 0;

    [[nodiscard]] bool holds(double value) const {
      return value < limit ? takes_less : (value > limit ? takes_more : takes_equal);
    }
  };

  /// In a mask, these stand for `0`, and for `#` or `?`. No format's own text holds them.
  static constexpr char kPaddedPlace = '\1';
  static constexpr char kOptionalPlace = '\2';

  Condition condition;
  Shows shows = Shows::number;
  bool is_percentage = false;
  /// It has decimals or separates thousands, as no year or id does.
  bool is_quantity = false;
  /// Of the value, so two more than a percentage shows.
  std::size_t decimals = 0;
  /// The zone that stands behind a time, east of UTC.
  std::optional<int> offset_minutes;
  std::string mask;

  /// `digits` is a whole number without a sign.
  void append_masked(std::string_view digits, Buffer& out) const;
};

class NumberFormat {
 public:
  /// The General format.
  NumberFormat() = default;
  explicit NumberFormat(std::string_view code);
  /// A format that workbooks use without spelling it.
  static NumberFormat built_in(std::uint64_t id);
  static const NumberFormat& general();

  /// It adds nothing to any number.
  [[nodiscard]] bool is_plain() const { return is_plain_; }
  /// The first section that shows a value.
  [[nodiscard]] const FormatSection& main() const { return sections_[main_]; }
  [[nodiscard]] const FormatSection& section_for(double value) const;
  /// The currency or unit beside its numbers, or `Dr` or `Cr`. Empty if it depends on the number.
  [[nodiscard]] const std::string& label() const { return label_; }

 private:
  std::vector<FormatSection> sections_{1};
  std::size_t main_ = 0;
  std::string label_;
  bool is_plain_ = true;
};

/// A workbook's formats. Their addresses last as long as it does.
class Formats {
 public:
  explicit Formats(Budget& budget) : lease_(budget) {}

  /// For the formats that number theirs. A style may come before its format.
  void spell(std::uint64_t id, std::string_view code);
  void add_style(std::uint64_t format_id);
  /// By the style's place among those added.
  [[nodiscard]] const NumberFormat* of_style(std::size_t style) const {
    return style < styles_.size() ? styles_[style] : general_;
  }
  /// For the others.
  const NumberFormat* spelled(std::string_view code);

 private:
  void hold(std::size_t bytes);

  Lease lease_;
  const NumberFormat* general_ = &NumberFormat::general();
  std::map<std::uint64_t, NumberFormat> by_id_;
  std::map<std::string, NumberFormat, std::less<>> by_code_;
  std::vector<const NumberFormat*> styles_;
};

}  // namespace rowtree::sheet
