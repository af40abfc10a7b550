// Speed: warm
#include "layout/sums.h"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "base/hints.h"
#include "base/text.h"

namespace rowtree::table {
namespace {

constexpr std::size_t kMostColumns = 16;
constexpr std::size_t kLongestNumber = 2 * simd::kWidth;
constexpr std::size_t kMostCopiedBytes = std::size_t{1} << 20;
constexpr std::size_t kMostGroups = 64;

/// With a decimal point, and with a decimal comma. No value is taken from this, so it may pass over any currency,
/// unit or grouping, and text is 0.
std::array<double, 2> amounts_of(std::string_view text) {
  double digits = 0;
  double scale = 1;
  char mark = 0;
  bool is_negative = text.contains("−");
  for (const char byte : text) {
    if (is_digit(byte)) {
      digits = digits * 10 + (byte - '0');
      scale *= 10;
    } else if (byte == '.' || byte == ',') {
      mark = byte;
      scale = 1;
    } else if (byte == '-' || byte == '(') {
      is_negative = true;
    }
  }
  if (is_negative) digits = -digits;
  return {mark == '.' ? digits / scale : digits, mark == ',' ? digits / scale : digits};
}

/// A sheet's sums, and these, are made of doubles.
bool are_equal(double one, double other) { return std::abs(one - other) <= 1e-6 + 1e-12 * std::abs(one); }

/// How far the number may lie from the one that it was rounded from, if `mark` is the decimal mark.
double rounding_of(std::string_view text, char mark) {
  double most = 0.5;
  for (const char byte : text.substr(std::min(text.rfind(mark), text.size()))) most /= is_digit(byte) ? 10 : 1;
  return most + 1e-9;
}

/// Removes the last cell from what was copied.
std::string_view take_last(std::string_view& copied) {
  const auto size = static_cast<std::size_t>(static_cast<unsigned char>(copied.back()));
  const std::string_view cell = copied.substr(copied.size() - 1 - size, size);
  copied.remove_suffix(size + 1);
  return cell;
}

}  // namespace

std::size_t Sums::count_telling_digits(std::string_view number) {
  return static_cast<std::size_t>(
      std::ranges::count_if(number.substr(0, number.find_last_of("123456789") + 1), is_digit));
}

void Sums::begin(const Sketch& first_row, std::size_t width, bool has_no_limit) {
  has_no_limit_ = has_no_limit;
  // From the right, where a wide table has its amounts.
  for (std::size_t column = width; column-- > 0 && columns_.size() < kMostColumns;) {
    const Look look = first_row.look(column);
    if (look == Look::number || look < Look::label) columns_.push_back(column);
  }
  all_.columns.resize(columns_.size());
}

void Sums::add(const Row& row) {
  char* to = copied_.reserve(columns_.size() * (kLongestNumber + 1));
  const std::span cells = row.cells;
  for (const std::size_t column : columns_) {
    const PaddedView cell =
        column < cells.size() && cells[column].size() <= kLongestNumber ? cells[column] : PaddedView();
    to = copy_padded(to, cell);
    *to++ = static_cast<char>(cell.size());
  }
  copied_.commit(to);
  if (copied_.size() < kMostCopiedBytes) return;
  if (has_no_limit_) return read_copied();
  *this = {};
  are_given_up_ = true;
}

ROWTREE_APART void Sums::read_copied() {
  for (std::string_view rest = copied_.view(); !rest.empty(); ++all_.rows) {
    for (std::size_t at = columns_.size(); at-- > 0;) {
      const std::array amounts = amounts_of(take_last(rest));
      Sum& sum = all_.columns[at];
      sum.by_mark = {sum.by_mark[0] + amounts[0], sum.by_mark[1] + amounts[1]};
      sum.addends += amounts[0] != 0 ? 1 : 0;
    }
  }
  copied_.clear();
}

Sums::Match Sums::match_since(const Totals& start, const Sketch& row, bool is_added) const {
  constexpr double kNear = 0.01;
  Match found{.rows = all_.rows - start.rows};
  for (std::size_t at = 0; at < columns_.size(); ++at) {
    if (row.look(columns_[at]) != Look::number) continue;
    const std::array amounts = amounts_of(row.cells[columns_[at]]);
    bool is_equal = false;
    bool is_near = false;
    bool is_mean = false;
    const std::uint64_t addends = all_.columns[at].addends - start.columns[at].addends;
    for (std::size_t mark = 0; mark < amounts.size(); ++mark) {
      const double sum =
          all_.columns[at].by_mark[mark] - start.columns[at].by_mark[mark] - (is_added ? amounts[mark] : 0);
      is_equal = is_equal || are_equal(sum, amounts[mark]);
      is_near = is_near || std::abs(sum - amounts[mark]) <= kNear * std::abs(sum);
      // A mean counts zeros, and no blanks.
      for (const std::uint64_t count : {found.rows, addends}) {
        is_mean = is_mean || (count > 1 && std::abs(sum / static_cast<double>(count) - amounts[mark]) <=
                                               rounding_of(row.cells[columns_[at]], mark == 0 ? '.' : ','));
      }
    }
    ++found.numbers;
    found.means += is_mean ? 1 : 0;
    found.near += is_equal || is_near ? 1 : 0;
    if (!is_equal) continue;
    ++found.equal;
    found.addends = std::max(found.addends, addends);
  }
  return found;
}

Sums::Match Sums::match(const Sketch& row, bool is_added) {
  if (!are_kept()) return {};
  read_copied();
  Match best = match_since({.columns = std::vector<Sum>(columns_.size())}, row, is_added);
  for (const Totals& start : starts_) {
    const Match other = match_since(start, row, is_added);
    const std::size_t means = std::max(best.means, other.means);
    if (other.rows > 0 && other.equal > best.equal) best = other;
    best.means = means;
  }
  return best;
}

void Sums::end_group() {
  if (!are_kept()) return;
  has_no_limit_ = true;
  read_copied();
  if (starts_.size() == kMostGroups) starts_.erase(starts_.begin());
  starts_.push_back(all_);
}

bool Sums::end_in_total() const {
  constexpr std::size_t kLeastDigits = 5;
  std::string_view rest = copied_.view();
  if (rest.empty()) return false;
  std::vector<Sum> left = all_.columns;
  std::size_t digits = 0;
  for (std::size_t at = columns_.size(); at-- > 0;) {
    const std::string_view cell = take_last(rest);
    digits += count_telling_digits(cell);
    const std::array amounts = amounts_of(cell);
    left[at].by_mark = {amounts[0] - left[at].by_mark[0], amounts[1] - left[at].by_mark[1]};
  }
  if (digits < kLeastDigits) return false;
  const auto is_overdrawn = [](const Sum& sum) { return std::max(sum.by_mark[0], sum.by_mark[1]) < -1; };
  std::uint64_t rows = all_.rows;
  // The last row of any other table is used up after a few rows.
  for (; !rest.empty() && std::ranges::none_of(left, is_overdrawn); ++rows) {
    for (std::size_t at = columns_.size(); at-- > 0;) {
      const std::array amounts = amounts_of(take_last(rest));
      left[at].by_mark = {left[at].by_mark[0] - amounts[0], left[at].by_mark[1] - amounts[1]};
    }
  }
  return rows > 1 && std::ranges::all_of(left, [](const Sum& sum) {
           return are_equal(sum.by_mark[0], 0) || are_equal(sum.by_mark[1], 0);
         });
}

}  // namespace rowtree::table
