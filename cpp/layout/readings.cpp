#include "layout/readings.h"

#include <algorithm>
#include <string>

#include "layout/words.h"

namespace rowtree::table {
namespace {

// Costs. Two readings that are meant to end in a question have the same one.
/// A row that the options name, or that is plainly units or part of a header, speaks for its reading.
constexpr int kNamedByOptions = -8;
constexpr int kExplained = -2;
constexpr int kTitle = 1;
constexpr int kGapBelowHeader = 1;
constexpr int kUnnamedColumns = 2;
constexpr int kShortLine = 3;
constexpr int kDoubt = 4;
constexpr int kFullLine = 5;
/// A header of one cell above several columns, or a first row that has labels in place of its values.
constexpr int kOddRow = 6;
/// A second header, or rows that are too wide. The run would stop there.
constexpr int kBreak = 9;
constexpr int kUnlikely = 12;
/// The lead with which a reading wins.
constexpr int kClearLead = 2;

constexpr std::size_t kMostHeaderRows = 3;
constexpr std::size_t kRowsBelow = 12;
/// "Balance;812.40;EUR"
constexpr std::size_t kMostCellsInShortLine = 3;

bool is_words(const Sketch& row) { return row.values == 0; }

bool has_total_word(const Sketch& row) { return total_word(row.cells[row.first]) == TotalWord::whole; }

}  // namespace

Readings::Readings(std::span<const Sketch> rows, const Settings& settings, bool is_ragged)
    : rows_(rows),
      settings_(&settings),
      is_ragged_(is_ragged),
      has_one_column_(std::ranges::all_of(rows, &Sketch::is_lone)),
      data_start_(static_cast<std::size_t>(std::ranges::lower_bound(rows, settings.data_start_line, {}, &Sketch::line) -
                                           rows.begin())),
      facts_(rows.size()) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    facts_[row].is_keyed = rows[row].is_keyed();
    facts_[row].is_apart = is_apart(row);
    facts_[row].is_repeat =
        !has_one_column_ && is_words(rows[row]) &&
        std::ranges::find(rows, rows[row].cells, &Sketch::cells) != rows.begin() + static_cast<std::ptrdiff_t>(row);
  }
  // From the bottom up, since what lies below a row ends at the next header.
  for (std::size_t row = rows.size(); row-- > 0;) {
    if (may_head(row)) look_below(row);
  }
}

// What the rows are

bool Readings::is_apart(std::size_t row) const {
  if (row == 0) return false;
  const Sketch& above = rows_[row - 1];
  const Sketch& own = rows_[row];
  if (own.follows_gap || has_one_column_) return own.follows_gap;
  if (above.is_lone() || facts_[row - 1].is_keyed) return true;
  const bool sets_width = row + 1 < rows_.size() && rows_[row + 1].filled_width <= own.width() &&
                          rows_[row + 1].width() >= own.filled_width;
  return !is_ragged_ && own.width() != above.width() && own.filled_width != above.filled_width && sets_width;
}

/// The others are only compared with nothing, which saves most of the work.
bool Readings::may_head(std::size_t row) const {
  if (row == 0 || (facts_[row].is_apart && (has_one_column_ || !rows_[row].is_lone()))) return true;
  const Sketch& own = rows_[row];
  const bool precedes_values = row + 1 < rows_.size() && rows_[row + 1].values > own.values;
  const bool is_near_start = row < kMostHeaderRows || facts_[row - 1].is_apart || facts_[row - 2].is_apart;
  const bool may_be_upper = is_near_start && (is_words(own) || own.filled < own.filled_width || own.is_lone());
  return own.filled > rows_[row - 1].filled || (precedes_values && is_words(own)) || (may_be_upper && !has_one_column_);
}

void Readings::look_below(std::size_t row) {
  const Sketch& own = rows_[row];
  Facts& facts = facts_[row];
  for (std::size_t next = row + 1; next < rows_.size() && facts.below.rows() < kRowsBelow; ++next) {
    const Sketch& other = rows_[next];
    const bool is_near = facts.below.rows() == 0 && next <= row + kMostHeaderRows;
    if (is_header_like(next) && facts_[next].is_apart && !is_near) break;
    const bool is_repeat = facts_[next].is_repeat || (own.labels > 0 && other.cells == own.cells);
    const bool is_no_data = (other.is_lone() && !has_one_column_) || (is_header_like(next) && is_near);
    if (!is_repeat && !is_no_data && !has_total_word(other)) facts.below.add(other);
  }
  facts.comparison = facts.below.compare(own);
  // A header may have a colon in its first name.
  if (facts.is_keyed && is_header_like(row) && !rows_[row + 1].follows_gap && !rows_[row + 1].is_keyed())
    facts.is_keyed = own.filled < facts.below.count_used() || !facts.below.is_typed(own.first);
}

bool Readings::is_header_like(std::size_t row) const {
  return facts_[row].comparison.stands_out() && facts_[row].below.rows() > 0;
}

/// Whether this row and those above it hold records, which no preamble does.
bool Readings::shows_table(std::size_t row) const {
  constexpr std::size_t kMostFullLines = 3;
  constexpr std::size_t kMostAlikePairs = 4;
  const Sketch& own = rows_[row];
  const auto is_record = [&](std::size_t at) { return !rows_[at].is_lone() && !facts_[at].is_keyed; };
  if (row == 0 || !is_record(row)) return false;
  std::size_t full_lines = 0;
  for (std::size_t at = 0; at <= row; ++at) full_lines += is_record(at) && rows_[at].filled > 2 ? 1 : 0;
  if (full_lines > kMostFullLines) return true;

  const auto continues = [&](std::size_t at) { return is_record(at) && is_record(at - 1) && !rows_[at].follows_gap; };
  if (!continues(row)) return false;
  const Sketch& above = rows_[row - 1];
  if (own.begins_with_value() && (own.looks == above.looks || is_words(above))) return true;
  if (own.filled > kMostCellsInShortLine && own.looks == above.looks) return true;
  if (is_words(above) && above.count_column_names() > 1) return true;
  // Pairs are a table if a whole block of them is alike.
  if (row + 1 < rows_.size() && continues(row + 1) && rows_[row + 1].filled == own.filled) return false;
  std::size_t start = row;
  while (start > 0 && continues(start) && rows_[start].looks == own.looks) --start;
  if (start > 0 && continues(start)) return false;
  const bool has_header = is_words(rows_[start]) && rows_[start].filled == own.filled && !is_words(own);
  return row - start >= (has_header ? (own.filled > 2 ? 1 : 2) : kMostAlikePairs);
}

bool Readings::has_listed_fields(std::size_t row) const {
  if (!settings_->fields) return false;
  const NameIndex names(std::vector<std::string>(rows_[row].cells.begin(), rows_[row].cells.end()));
  const auto is_there = [&](std::string_view name) { return !name.empty() && names.find(name) != kNone; };
  const auto found = std::ranges::count_if(*settings_->fields, [&](const FieldSettings& field) {
    return is_there(field.heading) || std::ranges::any_of(field.aliases, is_there);
  });
  return 2 * static_cast<std::size_t>(found) > settings_->fields->size();
}

/// For a row of words: whether it only lacks the values of the rows below, or has a word that comes again and again in
/// its own column.
bool Readings::may_be_data(std::size_t row) const {
  const Sketch& own = rows_[row];
  const ColumnLooks& looks = facts_[row].below;
  const bool lacks_values = !own.is_lone() && own.first == 0 && is_words(own) && looks.count_typed() > 0 &&
                            own.filled + looks.count_typed() == looks.count_used();
  if (lacks_values && !(row + 1 < rows_.size() && rows_[row + 1].follows_gap)) return own.count_column_names() == 0;
  const auto below = rows_.subspan(row + 1, std::min(rows_.size() - row - 1, kRowsBelow));
  for (std::size_t column = own.first; column < own.filled_width; ++column) {
    const auto echoes = [&](const Sketch& other) {
      return own.has(column) && other.cell(column) == own.cells[column] && other.cells != own.cells;
    };
    if (std::ranges::count_if(below, echoes) > 1) return own.count_column_names() == 0;
  }
  return false;
}

// What a reading costs

std::vector<Reading> Readings::best() const {
  std::vector<Reading> found;
  const std::size_t last_top = settings_->heading_line ? 0 : rows_.size() - 1;
  for (std::size_t top = 0; top <= last_top && (top == 0 || !shows_table(top - 1)); ++top) {
    if (top > 0 && !may_head(top)) continue;
    for (std::size_t header_rows = settings_->heading_line ? 1 : 0; header_rows <= kMostHeaderRows; ++header_rows) {
      for (const bool has_units : {false, true}) {
        Reading reading{.top = top, .header_rows = header_rows, .has_units = has_units};
        const Cost cost = cost_of(reading);
        if (!cost) continue;
        reading.cost = *cost;
        // Of two that cost the same, the one that keeps more rows comes first.
        const auto rank = [](const Reading& one) { return std::pair(one.cost, one.body()); };
        found.insert(std::ranges::upper_bound(found, rank(reading), {}, rank), reading);
      }
    }
  }
  if (found.empty()) return {{.header_rows = settings_->data_start_line > 0 && data_start_ == 0 ? 0U : 1U}};
  // Whoever says where the data starts has answered the question.
  const int most = found.front().cost + (settings_->data_start_line > 0 ? 0 : kClearLead);
  found.erase(std::find_if(found.begin() + 1, found.end(), [&](const Reading& other) { return other.cost >= most; }),
              found.end());
  return found;
}

Readings::Cost Readings::cost_of(const Reading& reading) const {
  const bool has_start = settings_->data_start_line > 0;
  if (reading.body() > (has_start ? data_start_ : rows_.size()) || (reading.has_units && reading.header_rows == 0))
    return {};
  if (has_start && settings_->heading_line && reading.header_rows > 1) return {};
  const Cost header = reading.header_rows == 0 ? cost_without_header(reading.top) : cost_of_header(reading);
  const Cost units = header && reading.has_units ? cost_of_units(reading.body() - 1) : 0;
  const Cost above = header && units ? cost_above(reading) : Cost();
  if (!above) return {};
  return *above + *header + *units + cost_below(reading) +
         (has_start && reading.body() == data_start_ ? kExplained : 0);
}

/// That of the row which is hardest to discard, so that a preamble may be long.
Readings::Cost Readings::cost_above(const Reading& reading) const {
  const std::size_t top = reading.top;
  if (top == 0) return 0;
  const Sketch& own = rows_[top];
  const Role role = facts_[top].comparison.role;
  if (has_one_column_) {
    const bool is_named = is_header_like(top) || own.count_column_names() > 0;
    const bool is_title = own.follows_gap && is_named && top + 1 < rows_.size() && rows_[0].count_column_names() == 0;
    return is_title && reading.header_rows == 1 && top <= kMostHeaderRows ? Cost(kTitle) : Cost();
  }
  const bool is_set_off = own.follows_gap || rows_[top - 1].is_lone() || facts_[top - 1].is_keyed;
  const bool is_named = reading.header_rows > 1 ||
                        (reading.header_rows == 1 && (role == Role::header || (is_words(own) && !is_words(rows_[0]))));
  if (!is_set_off && !is_named) return {};
  // Only an empty table is no more than a header below its titles.
  const auto table = rows_.subspan(top);
  const bool has_several_rows = table.size() > 1 && !std::ranges::all_of(table.subspan(1), &Sketch::is_lone);
  if (!has_several_rows && (!own.follows_gap || own.is_lone())) return {};
  if (own.is_lone() && reading.header_rows < 2) return {};

  const bool is_padded = is_ragged_ || rows_[0].width() == own.width();
  if (top == 1 && rows_[0].is_lone() && is_padded && !own.follows_gap && role != Role::header &&
      reading.header_rows < 2)
    return cost_of_only_title(reading);
  int cost = 0;
  for (std::size_t row = 0; row < top; ++row) cost = std::max(cost, cost_of_discarding(row, reading));
  return cost;
}

int Readings::cost_of_discarding(std::size_t row, const Reading& reading) const {
  const Sketch& own = rows_[row];
  if (own.is_lone()) return own.begins_with_value() ? kShortLine : kTitle;
  if (facts_[row].is_keyed) return kTitle;
  const Sketch& top = rows_[reading.top];
  const Facts& table = facts_[reading.top];
  const std::size_t width = std::max(top.filled, table.below.count_used());
  const bool may_be_header = is_words(own) && own.filled + 1 >= width;
  if (reading.header_rows == 0) {
    const bool has_own_row = row + 1 < reading.top && is_header_like(row) && rows_[row + 1].filled == own.filled;
    if (may_be_header) return kUnlikely + kClearLead;
    if (has_own_row) return kBreak;
  }
  const bool is_plain_header = table.comparison.contrasts > 1 || top.count_column_names() > 0;
  const bool is_short = own.filled < width && own.filled <= kMostCellsInShortLine;
  const bool is_set_off = std::any_of(&facts_[row + 1], &table + 1, [](const Facts& facts) { return facts.is_apart; });
  if (is_short && (is_set_off || !may_be_header || is_plain_header)) return kShortLine;
  if (!is_set_off) return own.filled < width && !may_be_header ? kFullLine : kUnlikely;
  return may_be_header && !is_plain_header ? kBreak : kFullLine;
}

/// One cell that nothing sets off from a row that does not stand out may also be a header with blanks, or data.
int Readings::cost_of_only_title(const Reading& reading) const {
  const Sketch& title = rows_[0];
  const bool is_name = title.count_column_names() > 0;
  if (!title.merged_across.empty() || (reading.header_rows > 0 && rows_[1].count_column_names() > 0)) return kTitle;
  if (is_name || title.begins_with_value()) return kUnlikely;
  const auto spaces = std::ranges::count(title.cells[title.first], ' ');
  return spaces > (reading.header_rows == 0 && rows_[1].filled == 2 ? 1 : 0) ? kTitle : kOddRow + kUnnamedColumns;
}

Readings::Cost Readings::cost_without_header(std::size_t top) const {
  if (top == rows_.size()) return {};
  const Sketch& own = rows_[top];
  const Role role = facts_[top].comparison.role;
  // "Stock list;30.04.2026;;" may have its date above a column of dates.
  const bool is_title_like = top + 1 < rows_.size() && rows_[top + 1].follows_gap && !own.begins_with_value() &&
                             2 * own.filled <= facts_[top].below.count_used();
  if (role == Role::data) return is_title_like ? kOddRow : 0;
  if (settings_->data_start_line > 0 && top == data_start_) return kDoubt;
  if (role == Role::doubtful) return kDoubt;
  // Its blanks are as odd in data as in a header.
  if (role == Role::open && may_be_data(top))
    return kDoubt + (own.filled < facts_[top].below.count_used() ? kUnnamedColumns : 0);
  const bool may_be_sparse = top == 0 && role == Role::open && own.is_lone() && rows_.size() > 1 &&
                             !rows_[1].follows_gap && facts_[1].comparison.role == Role::data &&
                             (is_ragged_ || own.width() == rows_[1].width()) && own.count_column_names() == 0;
  return may_be_sparse ? Cost(kOddRow + kUnnamedColumns) : Cost();
}

Readings::Cost Readings::cost_of_header(const Reading& reading) const {
  const std::size_t last = reading.top + reading.header_rows - 1;
  const auto header = rows_.subspan(reading.top, reading.header_rows);
  const Sketch& own = rows_[last];
  const Facts& facts = facts_[last];
  int cost = 0;
  for (std::size_t upper = reading.top; upper < last; ++upper) {
    if (!joins(upper, reading)) return {};
    cost += kExplained;
  }
  const bool is_listed = reading.header_rows == 1 && has_listed_fields(last);
  const Role role = facts.comparison.role;
  if (is_listed) return kNamedByOptions;
  if (role == Role::data) cost += kUnlikely;
  if (role == Role::doubtful || (role == Role::open && may_be_data(last))) cost += kDoubt;
  if (facts.is_keyed) cost += kBreak;
  if (last + 1 < rows_.size() && rows_[last + 1].follows_gap) cost += kGapBelowHeader;

  const std::size_t used = facts.below.count_used();
  if (own.is_lone() && used > 1) cost += kOddRow;
  if (!own.is_lone() && !is_words(own) && 2 * own.filled <= used) cost += kDoubt;
  // The first column often has no name, as the row names of R and pandas do not.
  for (std::size_t column = 1; column < facts.below.width(); ++column) {
    const auto names_it = [&](const Sketch& row) { return row.has(column); };
    if (facts.below.is_used(column) && std::ranges::none_of(header, names_it)) return cost + kUnnamedColumns;
  }
  return cost;
}

/// Whether the row holds the upper parts of names, rather than a title or the names themselves.
bool Readings::joins(std::size_t upper, const Reading& reading) const {
  const std::size_t last = reading.top + reading.header_rows - 1;
  const Sketch& own = rows_[upper];
  const Sketch& names = rows_[last];
  const Facts& facts = facts_[last];
  const bool is_merged = !own.merged_across.empty();
  if (rows_[upper + 1].follows_gap || names.is_lone() || own.is_keyed()) return false;
  if (facts.below.compare(own).likes > 0 || facts.comparison.likes > 0) return false;
  if (!is_header_like(last) && !is_merged) return false;

  std::size_t left_edge = 0;
  while (left_edge < facts.below.width() && !facts.below.is_used(left_edge)) ++left_edge;
  if (own.is_lone() && own.first <= left_edge) return false;
  std::size_t spans = 0;
  bool fills_blank = false;
  for (std::size_t column = own.first; column < own.filled_width; ++column) {
    if (!own.has(column)) continue;
    spans += names.has(column) && !own.has(column + 1) && names.has(column + 1) ? 1 : 0;
    fills_blank = fills_blank || (!names.has(column) && facts.below.is_used(column));
  }
  if (is_merged) return spans > 0;
  // Below a whole header, a row that has its first cell may be data with faults.
  const bool may_be_faulty_data = own.filled >= facts.below.count_used() && names.has(left_edge);
  if (spans == 0 && !own.has_repeated_cell())
    return fills_blank && !may_be_faulty_data && facts.comparison.contrasts > 1 && cost_of_units(last) != kExplained;
  const bool all_span = spans == own.filled && !own.is_lone() && is_words(own);
  const bool is_indented = own.first > left_edge && (!own.is_lone() || upper > reading.top);
  return fills_blank || is_indented || names.has_repeated_cell() || all_span || own.has_repeated_cell();
}

Readings::Cost Readings::cost_of_units(std::size_t row) const {
  const Sketch& own = rows_[row];
  const Facts& facts = facts_[row];
  if (facts.is_apart || !is_words(own) || !is_header_like(row)) return {};
  std::size_t sure = 0;
  std::size_t others = 0;
  // A text above a column of texts may be one of them, as "A" is in "A,days".
  bool may_be_record = false;
  for (std::size_t column = own.first; column < own.filled_width; ++column) {
    if (own.looks[column] != Look::label) continue;
    const UnitWord word = unit_word(own.cells[column]);
    if (facts.below.is_used(column) && !facts.below.is_typed(column) && !describes_column(own.cells[column]))
      may_be_record = true;
    sure += word == UnitWord::sure && facts.below.is_typed(column) ? 1 : 0;
    others += word == UnitWord::none ? 1 : 0;
  }
  const bool has_only_values = facts.below.count_typed() == facts.below.count_used();
  const bool has_only_units = others == 0 && (sure > 0 || (has_only_values && own.labels > 1));
  if (!may_be_record && (has_only_units || sure > others)) return kExplained;
  // One word for several cells, such as "absent", is data.
  const bool has_names = facts.comparison.contrasts > 1 && facts.below.rows() > 1 && !own.has_repeated_cell();
  return sure > 0 || has_names ? Cost(kOddRow) : Cost();
}

int Readings::cost_below(const Reading& reading) const {
  const std::size_t body = settings_->data_start_line > 0 ? data_start_ : reading.body();
  const Sketch& names = rows_[reading.header_rows == 0 ? reading.top : reading.top + reading.header_rows - 1];
  const std::size_t named = std::max(names.filled, rows_[reading.top].filled);
  bool may_be_too_wide = !is_ragged_ && !settings_->unnamed_columns;
  int cost = 0;
  for (std::size_t row = std::max(body, reading.top + 1); row < rows_.size(); ++row) {
    const Sketch& own = rows_[row];
    if (own.cells == names.cells || (own.is_lone() && !has_one_column_)) continue;
    const bool is_fuller = own.filled > named;
    // Below a header of one name, any row is fuller.
    const bool is_apart = facts_[row].is_apart && (row > body || own.follows_gap || !names.is_lone());
    const bool has_names = is_apart && is_words(own) && (is_fuller || own.count_column_names() > 0);
    if (has_names || (is_header_like(row) && (facts_[row].is_apart || is_fuller))) {
      cost += kBreak;
      may_be_too_wide = may_be_too_wide && own.filled_width <= names.width();
    } else if (may_be_too_wide && own.filled_width > names.width()) {
      cost += kBreak;
      may_be_too_wide = false;
    } else if (row == body && cost_of_units(row)) {
      cost += kOddRow;
    }
  }
  return cost;
}

}  // namespace rowtree::table
