// Speed: warm
#include "from_xml/flatten/row_builder.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/hints.h"
#include "base/text.h"

namespace rowtree::flatten {

ROWTREE_COLD RowBuilder::RowBuilder(const Layout& layout, std::span<const Column> columns, select::Record& record,
                                    xml::Reader& reader)
    : columns_(columns),
      record_(&record),
      conditions_(record),
      reader_(&reader),
      most_bytes_(layout.columns.limits().max_record_bytes),
      explode_(conditions_.add_route(layout.explode.steps, select::Text::none)),
      cells_(columns.size()),
      kinds_(columns.size()),
      join_with_(layout.join_with),
      is_exploding_(!layout.explode.steps.empty()),
      quotes_(!trimmed(layout.join_with).empty()),
      brackets_(quotes_ && layout.join_with != "␟") {
  for (Id at = 0; at < cells_.size(); ++at) {
    const Column& column = columns[at];
    if (column.kind != Column::Kind::value || column.path.leaves_record()) continue;
    Source& source = sources_.emplace_back(at, conditions_.add_route(column.path.steps, column.text));
    source.joins = column.repeating_legs != 0;
    source.always_walks =
        source.route.has_position || column.is_flag ||
        (is_exploding_ && std::ranges::any_of(source.route.legs, &select::Route::Leg::has_conditions));
  }
}

void RowBuilder::begin() {
  record_->settle();
  if (record_->bytes() > 2 * most_bytes_) refuse_size();
  is_blank_ = false;
  conditions_.apply();
  may_hold_separator_ = quotes_ && record_->holds(join_with_.view().front());
  if (is_exploding_) row_walk_.begin(*record_, explode_);
  has_row_ = true;
}

bool RowBuilder::next() {
  if (!std::exchange(has_row_, false) && (is_blank_ || !is_exploding_ || !row_walk_.advance())) return false;
  if (!is_blank_) {
    has_exploded_ |= is_exploding_ && row_walk_.instance() != nullptr;
    fill_row();
  }
  std::uint64_t bytes = 0;
  for (const PaddedView& cell : cells_) bytes += cell.size();
  if (bytes > most_bytes_) refuse_size();
  bytes_ = static_cast<std::size_t>(bytes);
  return true;
}

inline void RowBuilder::set_kind(Source& source, json::Kind kind, PaddedView value) {
  kinds_[source.column] = kind;
  if (kind >= json::Kind::object && !value.empty() && source.object_line == 0) [[unlikely]]
    source.object_line = reader_->position().line;
}

ROWTREE_APART void RowBuilder::fill_row() {
  joined_.clear();
  const bool has_repeats = record_->has_repeats();
  const auto repeats = [&](const select::Route::Leg& leg) { return record_->instances(leg.list).size() > 1; };
  for (Source& source : sources_) {
    PaddedView& cell = cells_[source.column];
    cell = PaddedView();
    kinds_[source.column] = json::Kind::none;
    if (source.always_walks || (has_repeats && std::ranges::any_of(source.route.legs, repeats))) {
      walk_cell(source);
    } else if (const auto instances = record_->instances(source.route.last_list); !instances.empty()) {
      cell = record_->value(source.route, instances.front());
      set_kind(source, instances.front().kind, cell);
      source.has_matched = true;
      if (may_hold_separator_ || source.joins) set_lone_value(source, cell);
    }
  }
  // Only now has the buffer stopped moving.
  for (std::size_t end = joined_.size(); !joined_cells_.empty(); joined_cells_.pop_back()) {
    const Joined& joined = joined_cells_.back();
    cells_[joined.column] = joined_.view().slice(joined.start, end - joined.start);
    end = joined.start;
  }
}

ROWTREE_APART void RowBuilder::refuse_size() const {
  fail("LIMIT_RECORD_BYTES", reader_->position(),
       {"the row of the record that ends here takes more than ", most_bytes_, " bytes"},
       {Remedy("maxRecordBytes", "raises the limit"), Remedy("nodePath", "chooses a smaller record")});
}

inline PaddedView RowBuilder::value_at_stop(Source& source) {
  const select::Instance* instance = cell_walk_.instance();
  if (instance == nullptr) return {};
  const PaddedView value = record_->value(source.route, *instance);
  set_kind(source, instance->kind, value);
  source.has_matched = true;
  return columns_[source.column].is_flag && trimmed(value).empty() ? true_.view() : value;
}

ROWTREE_APART void RowBuilder::walk_cell(Source& source) {
  cell_walk_.begin(*record_, source.route, is_exploding_ ? &row_walk_ : nullptr);
  const PaddedView first = value_at_stop(source);
  if (!cell_walk_.advance()) return set_lone_value(source, first);
  source.joins = true;
  if (joined_.size() > most_bytes_) return;
  joined_cells_.push_back({.column = source.column, .start = joined_.size()});
  append_piece(first);
  for (bool has_more = true; has_more && joined_.size() <= most_bytes_; has_more = cell_walk_.advance()) {
    joined_.commit(copy_short(joined_.reserve(join_with_.size()), join_with_.view()));
    append_piece(value_at_stop(source));
  }
  const select::Legs legs = cell_walk_.repeated_legs() | columns_[source.column].repeating_legs;
  if (const select::Legs inner = legs & (legs - 1); (inner & cell_walk_.repeated_legs()) != 0) [[unlikely]]
    join_groups(source, inner);
  kinds_[source.column] = json::Kind::string;
}

/// Writes the latest cell again, with brackets around the values of one parent at each of the `inner` legs: [a|b]|[c].
ROWTREE_APART void RowBuilder::join_groups(Source& source, select::Legs inner) {
  if (source.nesting_line == 0) source.nesting_line = reader_->position().line;
  if (!brackets_) return;
  joined_.truncate(joined_cells_.back().start);
  int open = 0;
  const auto go_to = [&](std::size_t depth) {
    const int wanted = std::popcount(inner & (select::bit_of_leg(depth) - 1));
    for (; open < wanted; ++open) joined_.push('[');
    for (; open > wanted; --open) joined_.push(']');
  };
  cell_walk_.begin(*record_, source.route, is_exploding_ ? &row_walk_ : nullptr);
  while (joined_.size() <= most_bytes_) {
    go_to(cell_walk_.depth());
    const PaddedView value = value_at_stop(source);
    value.starts_with('[') || value.ends_with(']') ? append_quoted(value) : append_piece(value);
    go_to(cell_walk_.shared_depth() + 1);
    if (!cell_walk_.advance()) return;
    joined_.append(join_with_.view());
  }
}

ROWTREE_APART bool RowBuilder::holds_separator(std::string_view value) const {
  const std::string_view separator = join_with_.view();
  bool misleads = value.contains(separator);
  // "a|" followed by "||" would be split one character too soon.
  for (std::size_t part = 1; part < separator.size() && !misleads; ++part) {
    misleads = value.ends_with(separator.substr(0, part)) && separator.starts_with(separator.substr(part));
  }
  return misleads;
}

/// A value that starts with a quote would pass for a quoted one. A separator outside ASCII is chosen so that nothing
/// need be quoted, and such a value stays as it is.
inline bool RowBuilder::needs_quotes(std::string_view value) const {
  return (may_hold_separator_ && holds_separator(value)) ||
         (value.starts_with('"') && quotes_ && static_cast<unsigned char>(join_with_.view().front()) < 0x80);
}

inline void RowBuilder::append_piece(PaddedView value) {
  if (!needs_quotes(value)) [[likely]]
    return joined_.append(value);
  append_quoted(value);
}

ROWTREE_APART void RowBuilder::append_quoted(PaddedView value) {
  joined_.push('"');
  for (const char byte : value) {
    if (byte == '"') joined_.push(byte);
    joined_.push(byte);
  }
  joined_.push('"');
}

ROWTREE_APART void RowBuilder::set_lone_value(Source& source, PaddedView value) {
  cells_[source.column] = value;
  if (!source.joins) {
    if (may_hold_separator_ && source.separator_line == 0 && holds_separator(value))
      source.separator_line = reader_->position().line;
  } else if (needs_quotes(value) && joined_.size() <= most_bytes_) {
    joined_cells_.push_back({.column = source.column, .start = joined_.size()});
    append_piece(value);
  }
}

void RowBuilder::absorb(const RowBuilder& other) {
  has_exploded_ |= other.has_exploded_;
  for (std::size_t at = 0; at < sources_.size(); ++at) {
    Source& source = sources_[at];
    source.has_matched |= other.sources_[at].has_matched;
    source.joins |= other.sources_[at].joins;
    if (source.separator_line == 0) source.separator_line = other.sources_[at].separator_line;
    if (source.object_line == 0) source.object_line = other.sources_[at].object_line;
    if (source.nesting_line == 0) source.nesting_line = other.sources_[at].nesting_line;
  }
}

ROWTREE_COLD std::vector<std::uint8_t> RowBuilder::matches() const {
  std::vector<std::uint8_t> matches(columns_.size());
  for (const Source& source : sources_) matches[source.column] = source.has_matched ? 1 : 0;
  return matches;
}

ROWTREE_COLD void RowBuilder::warn(Diagnostics diagnostics) const {
  for (const Source& source : sources_) {
    const std::string heading = excerpt(columns_[source.column].heading);
    if (source.joins && source.separator_line > 0) {
      diagnostics.warn("XML_JOIN_AMBIGUOUS", source.separator_line,
                       {"the column ", heading, " joins values with ", excerpt(join_with_.view()),
                        ", which this earlier value also holds, without quotes around it"},
                       {Remedy("joinWith", join_with_.view() == "¦" ? "␟" : "¦", "chooses another separator")});
    }
    if (source.object_line > 0) {
      diagnostics.warn("JSON_OBJECT_IN_CELL", source.object_line,
                       {"the column ", heading, " takes a whole object or array, whose values run together"},
                       {Remedy("columns", "can name its keys, as in customer/name, or its values, as in customer/*")});
    }
    const select::StepTree::Traits& element = record_->traits(source.route.legs.back().step);
    const Column& column = columns_[source.column];
    if (element.was_mixed_late()) {
      select::warn_of_late_mixing(concat({"the column ", heading}), 0, diagnostics);
    } else if (element.has_withheld && !column.is_given) {
      diagnostics.warn("XML_TEXT_IN_CHILDREN", 0,
                       {"the column ", heading,
                        " is blank where all its text lies in child elements, which have columns of their own"},
                       {Remedy("columns", "gives all the text if it names none of those")});
    }
    if (source.nesting_line > 0) {
      diagnostics.warn("XML_NESTED_REPEATS", source.nesting_line,
                       {"the column ", heading, " joins repeats within repeats",
                        brackets_ ? ", with brackets around those that belong together" : " in one list"},
                       {Remedy("repeated", "columns", "gives each a column"), Remedy("explode", "gives each a row")});
    }
  }
}

}  // namespace rowtree::flatten
