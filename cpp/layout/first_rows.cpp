#include "layout/first_rows.h"

#include <algorithm>
#include <utility>

namespace rowtree::table {
namespace {

constexpr std::size_t kMostRows = 100;
constexpr std::size_t kMostBytes = std::size_t{4} << 20;
constexpr std::size_t kMostCells = std::size_t{1} << 18;
/// A header and two rows.
constexpr std::size_t kPlainRows = 3;

/// A preamble's lines are a label and its value, so rows of that kind say less than others.
bool may_be_pair(const Sketch& row) { return row.filled <= 2 && !row.begins_with_value(); }

bool continues(const Sketch& above, const Sketch& row, bool is_ragged) {
  return !row.follows_gap && !above.is_lone() && !above.is_keyed() && (is_ragged || row.width() == above.width());
}

/// Most files begin so, and their first record need not wait for more.
bool is_plain_start(std::span<const Sketch> rows, bool is_ragged) {
  const auto titles = rows.first(rows.size() - kPlainRows);
  const Sketch& header = rows[titles.size()];
  const Sketch& first = rows[titles.size() + 1];
  const Sketch& second = rows.back();
  const auto agree = [](Look one, Look other) { return one == other || std::min(one, other) < Look::label; };
  return std::ranges::all_of(titles, &Sketch::is_lone) && header.labels == header.width() && first.values > 0 &&
         !may_be_pair(first) && continues(header, first, is_ragged) && continues(first, second, is_ragged) &&
         std::ranges::equal(first.looks, second.looks, agree);
}

}  // namespace

bool FirstRows::add(const Row& row) {
  cells_ += row.cells.size();
  const bool has_room =
      held_.lease().bytes() + row.most_bytes <= kMostBytes && (cells_ <= kMostCells || held_.size() < 2);
  if (!has_room || !held_.add(row)) borrowed_ = &row;
  Sketch sketch;
  sketch.describe(borrowed_ != nullptr ? row : held_.at(held_.size() - 1));
  // A row of spaces is data to its reader, but says as little as an empty one.
  if (sketch.filled == 0) return borrowed_ == nullptr;
  sketch.follows_gap = !sketches_.empty() && row.line > last_line_ + 1;
  gaps_ += sketch.follows_gap ? 1 : 0;
  if (!sketches_.empty()) (sketch.follows_gap ? double_spacing_ : spacing_).learn(row);
  spacing_.pass(row);
  double_spacing_.pass(row);
  last_line_ = last_line_of(row);
  sketches_.push_back(std::move(sketch));
  return borrowed_ == nullptr;
}

void FirstRows::close() {
  if (gaps_ < kPlainRows || gaps_ + 1 < sketches_.size()) return;
  spacing_ = double_spacing_;
  for (Sketch& sketch : sketches_) sketch.follows_gap = false;
}

bool FirstRows::reach_body(bool is_ragged) const {
  constexpr std::size_t kWeightOfRecord = 3;
  constexpr std::size_t kWeightOfBody = 12 * kWeightOfRecord;
  if (sketches_.size() < kPlainRows) return false;
  if (sketches_.size() >= kMostRows || is_plain_start(sketches_, is_ragged)) return true;
  std::size_t weight = 0;
  for (std::size_t at = sketches_.size() - 1; at > 0 && continues(sketches_[at - 1], sketches_[at], is_ragged); --at) {
    const bool is_alike = sketches_[at].looks == sketches_[at - 1].looks;
    weight += may_be_pair(sketches_[at]) ? (is_alike ? 1 : 0) : kWeightOfRecord;
  }
  return weight >= kWeightOfBody;
}

const Row* FirstRows::take() {
  if (taken_ < held_.size()) return &held_.at(taken_++);
  held_.drop_first(std::exchange(taken_, 0));
  sketches_.clear();
  return std::exchange(borrowed_, nullptr);
}

}  // namespace rowtree::table
