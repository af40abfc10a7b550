// Speed: warm
#include "layout/body.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/hints.h"
#include "pipeline/names.h"

namespace rowtree::table {
namespace {

/// The columns are known by this many rows.
constexpr std::size_t kFirstRows = 2;
/// More lone texts than this are rows of data with blanks.
constexpr std::size_t kMostSectionTitles = 20;
constexpr std::size_t kLongestFooter = 1'000;

}  // namespace

Body::Body(const Settings& settings, Header& header, bool is_ragged, Budget& budget, Diagnostics diagnostics,
           BodyFindings& findings)
    : settings_(&settings),
      header_(&header),
      is_ragged_(is_ragged),
      diagnostics_(diagnostics),
      findings_(&findings),
      repeats_(header),
      appended_(header),
      spacing_(header.spacing),
      width_(settings.unnamed_columns == Side::last && !header.written.empty() ? header.written.front().size()
                                                                               : header.headings.size()),
      first_if_total_(budget),
      waiting_(budget) {}

bool Body::add_unless_total(const Row& row) {
  const std::string_view second = row.cells[watched_[1]];
  if (may_end_total(row.cells[watched_[0]]) || may_begin_total(second)) return false;
  sums_.add(row);
  return true;
}

// What a row is

void Body::take(const Row& given) {
  if (given.is_empty()) return kinds_.empty() ? void(latest_ = &given) : wait(given, Kind::data);
  const Row& row = repeats_.in_order(given, is_ragged_);
  if (kinds_.empty()) last_data_line_ = spacing_.line();
  if (spacing_.line() > sketch_.line) follows_total_ = false;
  if (kinds_.empty() && repeats_.has_every_column() && passes(row)) return void(latest_ = &row);

  sketch_.describe(given);
  // Where empty rows are data, one row above a gap says too little of the columns.
  sketch_.follows_gap =
      looks_.rows() >= (settings_->keeps_empty_rows ? kFirstRows : 1) && spacing_.is_gap_before(given);
  spacing_.pass(given);
  ++rows_taken_;
  if (repeats_.take(sketch_)) {
    ++diagnostics_.counts().rows_skipped;
    say("CSV_HEADINGS_REPEATED", given.line,
        {"this row repeats the header, as when files are joined; such rows were skipped, and columns matched by name"});
    if (appended_.is_reordered()) begin_table({}, given.cells.size());
    // The next file's titles, and the notes of the one before it.
    if (std::ranges::all_of(kinds_, [](const Waiting& other) { return other.kind == Kind::note; })) {
      for (Waiting& note : kinds_) {
        if (!note.begins_like_data || (note.is_set_off && (note.is_short || !header_->titles.empty()))) leave_out(note);
      }
      if (!settings_->appends_tables && has_other_titles()) stop_at_second_table({.line = given.line});
    }
    return release();
  }
  if (&row != &given) sketch_.describe(row);

  const Kind kind = settings_->hierarchy || row.malformed_cell != 0 || sketch_.filled == 0 ? Kind::data : kind_of(row);
  const auto header = std::ranges::find(kinds_, Kind::header, &Waiting::kind);
  if (header != kinds_.end() && kind != Kind::note && kind != Kind::header &&
      !(header->awaits_next && (is_value(sketch_.look(witness_)) || looks_.begin_with(sketch_)))) {
    if (settings_->appends_tables) return append_table(given);
    stop_at_second_table(*header);
  }
  if (settings_->appends_tables && kind == Kind::header) {
    next_names_.clear();
    for (const std::string_view cell : given.cells.first(filled_width(given))) next_names_.emplace_back(trimmed(cell));
  }
  const bool is_total = kind == Kind::total || kind == Kind::doubtful_total;
  if (is_total && settings_->keeps_totals != true) {
    if (kind == Kind::doubtful_total && settings_->keeps_totals != false) stop_at_unproven_total(row.line);
    if (kind == Kind::total || settings_->keeps_totals == false)
      return leave_out_total(row.line, sketch_.cells[sketch_.first]);
  }
  if (is_total || kind == Kind::data) {
    release();
    latest_ = &row;
    if (kind == Kind::total) end_group();
    if (!is_total) take_data(row);
  } else {
    if (sums_.are_kept() && kind != Kind::note && kind != Kind::header) sums_.add(row);
    wait(row, kind);
  }
  follows_total_ = is_total;
}

Body::Kind Body::kind_of(const Row& row) {
  const bool is_short = !is_ragged_ && sketch_.width() < width_;
  if (looks_.rows() == 0) return is_short ? (sketch_.is_lone() ? Kind::note : Kind::scrap) : Kind::data;
  if (const Kind total = kind_of_total(row); total != Kind::data) return total;
  if (width_ < header_->spacers.size() + 2 && looks_.count_used() < 2) return Kind::data;

  const std::string_view first = sketch_.cells[sketch_.first];
  const bool is_sparse = sketch_.filled < looks_.count_used();
  if (sketch_.is_lone() && !sketch_.begins_with_value()) {
    const bool is_usual =
        lone_rows_ > kMostSectionTitles && !has_had_total_ && !is_short && !sketch_.follows_gap && kinds_.empty();
    return is_usual && !looks_.is_typed(sketch_.first) ? Kind::data : Kind::note;
  }
  if ((is_sparse || is_short) && std::ranges::find(header_->titles, first) != header_->titles.end()) return Kind::note;
  const Comparison comparison = looks_.compare(sketch_);
  if (heads_another_table(comparison)) return Kind::header;
  if (is_short) return Kind::scrap;
  if (!is_sparse || (sketch_.filled > 2 && !sketch_.is_keyed())) return Kind::data;
  if (has_odd_label()) return Kind::scrap;
  if (!is_set_off() && std::ranges::none_of(kinds_, &Waiting::is_set_off)) return Kind::data;
  const bool only_ends_early = looks_.begin_with(sketch_) && !sketch_.is_keyed() && !is_remark();
  return sketch_.is_lone() || (lacks_key() && !only_ends_early) ? Kind::scrap : Kind::data;
}

/// As "Closing balance" is in a column of dates.
bool Body::has_odd_label() const {
  const bool is_column_known = is_set_off() || looks_.count_used() > (looks_.rows() < kFirstRows ? 2U : 1U);
  return is_column_known && looks_.is_typed(sketch_.first) && sketch_.looks[sketch_.first] == Look::label &&
         !is_code(sketch_.cells[sketch_.first]);
}

/// Whether the row's first cell speaks against its being data, by more than its place does.
bool Body::is_remark() const {
  const std::string_view first = sketch_.cells[sketch_.first];
  if (has_odd_label() || std::ranges::find(header_->titles, first) != header_->titles.end()) return true;
  const Prose prose = prose_of(first);
  if (prose == Prose::note) return true;
  if (!sketch_.is_lone()) return false;
  const bool is_short = !is_ragged_ && sketch_.width() < width_;
  if (is_set_off() && is_short && std::ranges::count(first, ' ') > 1) return true;
  return !looks_.has_phrases(sketch_.first) && prose >= (is_set_off() ? Prose::phrase : Prose::sentence);
}

/// Whether the row has nothing, or a label in place of a value, where every other says what it is about.
bool Body::lacks_key() const {
  const auto first_number =
      static_cast<std::size_t>(std::ranges::find(sketch_.looks, Look::number) - sketch_.looks.begin());
  for (std::size_t column = 0; column < std::min(columns_.size(), sketch_.width()); ++column) {
    if (!columns_[column].is_always_filled || (columns_[column].has_numbers && column >= first_number)) continue;
    if (!sketch_.has(column) || (sketch_.look(column) == Look::label && looks_.is_typed(column))) return true;
  }
  return keys_end_ > sketch_.width();
}

Body::Kind Body::kind_of_total(const Row& row) {
  if (row.total_sign == TotalSign::declared) return Kind::total;
  TotalWord word = TotalWord::none;
  FigureWord figure = FigureWord::none;
  bool ends_in_word = false;
  std::size_t numbers = 0;
  for (std::size_t column = sketch_.first; column < sketch_.filled_width; ++column) {
    numbers += sketch_.looks[column] == Look::number ? 1 : 0;
    if (sketch_.looks[column] != Look::label) continue;
    const TotalWord own = total_word(sketch_.cells[column]);
    word = std::max(word, own);
    figure = figure_word(sketch_.cells[column]);
    ends_in_word = own != TotalWord::none;
  }
  const bool has_word = word != TotalWord::none;
  const bool has_formula = row.total_sign == TotalSign::formula && !has_formulas_in_data_;
  const bool is_sparse = lacks_key();
  if (has_formula && (has_word || (is_sparse && numbers == sketch_.values))) return Kind::total;

  // A total has nothing but its numbers and a label, which the name of its group may precede.
  const std::size_t most_labels = ends_in_word || (has_word && is_sparse) ? 2 : 1;
  if (numbers == 0 || numbers < sketch_.values || sketch_.labels > most_labels) return Kind::data;
  if (!has_word && figure != FigureWord::none) return kind_of_figure(figure, is_sparse);
  if (!has_word && !has_formula) return is_sparse ? kind_by_sums() : Kind::data;
  if (!is_sparse && sketch_.begins_with_value() && !has_formula) return Kind::data;

  const Sums::Match match = sums_.match(sketch_);
  const bool adds_up = match.addends > 0 && 2 * match.equal >= match.numbers;
  if (adds_up && (has_had_total_ || match.rows > 1)) return Kind::total;
  if (sketch_.labels > 1 && !(ends_in_word && (is_sparse || adds_up))) return Kind::data;
  if (has_word && (is_sparse || adds_up || (word == TotalWord::whole && has_had_total_))) return Kind::doubtful_total;
  return word == TotalWord::whole || has_formula ? Kind::total_if_last : Kind::data;
}

/// "Average" is also a rating, and "Max" a name.
Body::Kind Body::kind_of_figure(FigureWord word, bool is_sparse) {
  if (!is_sparse && sketch_.begins_with_value()) return Kind::data;
  if (word == FigureWord::other) return follows_total_ ? Kind::doubtful_total : Kind::data;
  std::size_t digits = 0;
  for (std::size_t column = sketch_.first; column < sketch_.filled_width; ++column)
    digits += sketch_.looks[column] == Look::number ? Sums::count_telling_digits(sketch_.cells[column]) : 0;
  const Sums::Match match = sums_.match(sketch_);
  const bool stands_apart = is_sparse || is_set_off();
  if (match.means > 0 && match.means == match.numbers && (digits > 2 || stands_apart)) return Kind::total;
  if (follows_total_) return Kind::doubtful_total;
  const bool may_be_mean =
      stands_apart || sums_.are_given_up() || (match.means > 0 && 2 * match.means >= match.numbers);
  return may_be_mean ? Kind::total_if_last : Kind::data;
}

/// For a row that lacks a key, and that nothing calls a total.
Body::Kind Body::kind_by_sums() {
  if (!is_ragged_ && sketch_.width() != width_) return Kind::data;
  std::size_t digits = 0;
  std::size_t longest = 0;
  for (std::size_t column = sketch_.first; column < sketch_.filled_width; ++column) {
    if (sketch_.looks[column] != Look::number) continue;
    digits += Sums::count_telling_digits(sketch_.cells[column]);
    longest = std::max(longest, sketch_.cells[column].size());
  }
  // The third of the ids 1, 2 and 3 is a sum too.
  const bool has_own_key = sketch_.first <= watched_[0];
  if (has_own_key && !has_had_total_ &&
      (longest < 2 || (sketch_.begins_with_value() && (sketch_.labels > 0 || digits < 3))))
    return Kind::data;
  const Sums::Match match = sums_.match(sketch_);
  if (match.equal == sketch_.values && match.addends > (has_had_total_ ? 0U : 1U)) {
    // A row with a name of its own may be data that lacks a cell, and short numbers add up by chance.
    const bool has_own_name = (has_own_key || sketch_.labels > 0) && sketch_.cells[sketch_.first] != first_label_;
    const bool is_telling = has_own_name ? digits > 3 : digits > 1 || (longest > 1 && match.addends > 2);
    return has_had_total_ || is_telling ? Kind::total : Kind::doubtful_total;
  }
  const bool may_add_up = sums_.are_given_up() || (match.near == sketch_.values && match.rows > 1);
  return sketch_.labels == 0 && !has_own_key && may_add_up ? Kind::total_if_last : Kind::data;
}

bool Body::heads_another_table(const Comparison& comparison) const {
  if (sketch_.labels + sketch_.values < 2 || comparison.likes > 0 || sketch_.is_keyed()) return false;
  const bool has_title = !kinds_.empty() && kinds_.back().kind == Kind::note;
  const bool has_gap = sketch_.follows_gap || (has_title && std::ranges::any_of(kinds_, &Waiting::is_set_off));
  // Where lone texts are common, one says nothing of the next row.
  const bool has_own_title = has_title && lone_rows_ == 0;
  const std::size_t used_width =
      std::max(looks_.width(), header_->written.empty() ? width_ : header_->written.front().size());
  const bool has_other_width = (!is_ragged_ && sketch_.width() != width_) || sketch_.filled_width > used_width;
  if (comparison.contrasts == 0) {
    const bool has_names = 2 * sketch_.count_column_names() >= sketch_.filled;
    return sketch_.values == 0 && has_gap &&
           (has_other_width || has_names || (witness_ != kNone && sketch_.labels > 1) ||
            (has_own_title && looks_.count_typed() == 0));
  }
  if (sketch_.values > 0 && comparison.contrasts < 2) return false;
  if (sketch_.has_repeated_cell() && sketch_.count_column_names() == 0) return false;
  // One label among values, below a row that may be data, is an odd value.
  const bool is_titled = has_own_title && (comparison.contrasts > 1 || !kinds_.back().begins_like_data);
  if (has_gap || is_titled || follows_total_ || (has_other_width && sketch_.width() > width_)) return true;
  return sketch_.count_column_names() > (comparison.contrasts > 1 ? 0U : 1U);
}

// Rows of data

void Body::take_data(const Row& row) {
  const bool is_too_wide = !is_ragged_ && width_ > 0 && sketch_.width() > width_;
  widest_ = std::max(widest_, sketch_.filled_width);
  if (settings_->hierarchy) {
    least_width_ = 1;
    spare_width_ = SIZE_MAX / 2;
    return;
  }
  if (row.malformed_cell != 0 || sketch_.filled == 0 || (is_too_wide && !settings_->unnamed_columns)) return;
  has_formulas_in_data_ = has_formulas_in_data_ || row.total_sign == TotalSign::formula;
  if (looks_.rows() == 0) {
    // A section's title says nothing of the columns.
    if (sketch_.is_lone() && width_ > header_->spacers.size() + 1 && !sketch_.begins_with_value() &&
        ++lone_rows_ < kFirstRows)
      return;
    if (total_word(sketch_.cells[sketch_.first]) != TotalWord::none) std::ignore = first_if_total_.add(row);
    first_label_ = sketch_.cells[sketch_.first];
    width_ = width_ == 0 ? sketch_.width() : width_;
    columns_.resize(std::max(width_, sketch_.filled_width));
    sums_.begin(sketch_, columns_.size(), settings_->sample_rows == Settings::kAllRows);
  }
  if (sums_.are_kept()) sums_.add(row);
  looks_.add(sketch_);
  learn_columns();
}

void Body::learn_columns() {
  for (std::size_t at = 0; at < columns_.size(); ++at) {
    Column& column = columns_[at];
    column.is_always_filled = column.is_always_filled && sketch_.has(at);
    column.always_begins_value =
        column.always_begins_value && is_value(sketch_.look(at)) && begins_value(sketch_.cells[at].front());
    column.has_numbers = column.has_numbers || sketch_.look(at) == Look::number;
  }
  // So a short row of a wide table costs only its own cells.
  while (!columns_.empty() && !columns_.back().is_always_filled) columns_.pop_back();
  const auto is_text_key = [](const Column& column) { return column.is_always_filled && !column.has_numbers; };
  keys_end_ = static_cast<std::size_t>(columns_.rend() - std::find_if(columns_.rbegin(), columns_.rend(), is_text_key));
  choose_watched();
}

void Body::choose_watched() {
  std::size_t found = 0;
  watched_ = {};
  for (const bool takes_numbers : {false, true}) {
    for (std::size_t at = 0; at < columns_.size() && found < watched_.size(); ++at) {
      if (columns_[at].is_always_filled && columns_[at].has_numbers == takes_numbers) watched_[found++] = at;
    }
  }
  if (found == 1) watched_[1] = watched_[0];
  watches_blanks_ = found > 0;
  const auto witness = std::ranges::find_if(columns_, &Column::always_begins_value);
  witness_ = witness == columns_.end() ? kNone : static_cast<std::size_t>(witness - columns_.begin());
  if (looks_.rows() < kFirstRows) return;
  const std::size_t needed = std::max({watched_[0], watched_[1], witness_ == kNone ? 0 : witness_}) + 1;
  least_width_ = is_ragged_ ? needed : std::max(needed, width_);
  spare_width_ = is_ragged_ || settings_->unnamed_columns == Side::last ? SIZE_MAX / 2 : 0;
}

// Rows that are no data, or may be none

void Body::say(const char* code, std::uint64_t line, Pieces cause, Remedies remedies) {
  if (std::ranges::find(findings_->codes, code) != findings_->codes.end()) return;
  findings_->codes.emplace_back(code);
  diagnostics_.warn(code, line, cause, remedies);
}

Remedy Body::footer_remedy(std::uint64_t rows) const {
  return {"footerRows", settings_->footer_rows + rows,
          concat({"leaves out the last ", rows == 1 ? "row" : counted(rows, "row")})};
}

void Body::end_group() {
  has_had_total_ = true;
  sums_.end_group();
}

void Body::leave_out_total(std::uint64_t line, std::string_view label) {
  ++diagnostics_.counts().rows_skipped;
  follows_total_ = true;
  end_group();
  // A row that a total has counted is data.
  const auto is_odd = [](const Waiting& row) {
    return (row.kind == Kind::header && !row.awaits_next) ||
           (row.kind == Kind::scrap && (row.is_short || !row.begins_like_data));
  };
  if (std::ranges::none_of(kinds_, is_odd)) release();
  say("CSV_TOTAL_SKIPPED", line,
      {"skipped this total row", label.empty() ? "" : " (" + excerpt(label) + ")", ", and any others below it"},
      {Remedy("keepTotals", true, "keeps them")});
}

void Body::stop_at_unproven_total(std::uint64_t line) {
  say("CSV_TOTAL_ROW", line,
      {"this row looks like a total, but ", sums_.are_given_up() ? "the table is too long to check its sums"
                                                                 : "the sums of the rows above it do not prove that"},
      {Remedy("keepTotals", true, "reads it as data"), Remedy("keepTotals", false, "leaves out such rows")});
}

/// Only the end shows that a row which was handed on as data has the sums of all the others.
void Body::check_outer_rows() {
  const auto stop = [&](std::uint64_t line, const Remedy& leaving_out) {
    say("CSV_TOTAL_ROW", line, {"this row is filled like the data, but has the sums of the other rows"},
        {Remedy("keepTotals", true, "reads it as data"), leaving_out});
  };
  if (has_had_total_ || settings_->keeps_totals == true || looks_.count_used() > looks_.count_typed() + 1) return;
  if (sums_.end_in_total())
    return stop(kinds_.empty() ? spacing_.line() : last_data_line_, footer_remedy(kinds_.size() + 1));
  if (first_if_total_.size() == 0) return;
  const Row& first = first_if_total_.at(0);
  sketch_.describe(first);
  const Sums::Match match = sums_.match(sketch_, true);
  if (match.addends > 2 && 2 * match.equal >= match.numbers)
    stop(first.line, {"dataStartLine", last_line_of(first) + 1, "leaves it out"});
}

/// Titles such as "Money out" below "Money in" tell apart rows that one table would mix.
ROWTREE_COLD bool Body::has_other_titles() {
  const std::vector<std::string>& known = header_->title_wordings;
  std::size_t left = std::max<std::size_t>(known.size(), 1);
  Sketch title;
  for (std::size_t at = kinds_.size(); at > 0 && left > 0; --at) {
    if (!kinds_[at - 1].is_left_out) continue;
    --left;
    title.describe(waiting_.at(at - 1));
    if (std::ranges::find(known, wording_of(title)) == known.end()) return true;
  }
  return false;
}

void Body::stop_at_second_table(const Waiting& header) {
  std::uint64_t last_line = last_data_line_;
  for (const Waiting& row : kinds_) {
    if (row.kind != Kind::total_if_last &&
        (row.kind != Kind::note || row.is_set_off || row.is_short || !row.begins_like_data))
      break;
    last_line = std::max(last_line, row.line);
  }
  say("CSV_SECOND_TABLE", header.line, {"this row looks like the header of a second table"},
      {Remedy("appendTables", true, "reads all tables as one, by column name"),
       Remedy("dataEndLine", last_line, "reads only the first"),
       Remedy("headingLine", header.line, "reads from the second on")});
}

/// The waiting header is that of a further table, of which nothing is known but this row.
ROWTREE_COLD void Body::append_table(const Row& first_row) {
  std::vector<std::string>& all = header_->appended;
  if (all.empty()) {
    all = header_->headings;
    while (all.size() < std::max(width_, widest_)) all.push_back(name_by_position(all.size()));
  }
  std::vector<std::string> names = next_names_;
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (names[at].empty()) names[at] = name_by_position(at);
  }
  make_distinct(names, next_names_);
  const NameIndex known(all);
  std::vector<std::size_t> targets;
  for (std::string& name : names) {
    const std::size_t column = known.find(name);
    const bool is_new = column == kNone || std::ranges::count(targets, column) > 0;
    if (is_new && std::ranges::count(all, name) == 0) all.push_back(name);
    targets.push_back(is_new ? static_cast<std::size_t>(std::ranges::find(all, name) - all.begin()) : column);
  }

  bool is_past_data = false;
  std::uint64_t line = 0;
  for (Waiting& row : kinds_) {
    is_past_data = is_past_data || row.is_set_off || !row.begins_like_data;
    if (row.kind == Kind::header || (row.kind == Kind::note && is_past_data && line == 0)) leave_out(row);
    if (row.kind == Kind::header) line = row.line;
  }
  say("CSV_HEADINGS_REPEATED", line,
      {"this row is the header of another table; such rows and their titles were skipped, and columns matched by "
       "name"});
  release();

  repeats_.reorder({});
  begin_table(std::move(targets), std::max(names.size(), is_ragged_ ? 0 : first_row.cells.size()));
  latest_ = &first_row;
  sketch_.describe(first_row);
  take_data(first_row);
}

/// Forgets what the rows above have shown.
ROWTREE_COLD void Body::begin_table(std::vector<std::size_t> order, std::size_t width) {
  next_order_ = std::move(order);
  width_ = width;
  least_width_ = SIZE_MAX;
  spare_width_ = lone_rows_ = 0;
  witness_ = kNone;
  has_had_total_ = follows_total_ = has_formulas_in_data_ = false;
  looks_ = {};
  sums_ = {};
  columns_.clear();
  first_if_total_.drop_first(first_if_total_.size());
}

void Body::wait(const Row& row, Kind kind) {
  if (kinds_.size() >= kLongestFooter || !waiting_.add(row)) {
    release();
    latest_ = &row;
    return;
  }
  if (kind == Kind::data)
    return kinds_.push_back({.kind = Kind::note, .line = 0, .number = rows_taken_, .begins_like_data = true});
  const bool is_short = !is_ragged_ && sketch_.width() < width_;
  const bool awaits_next = kind == Kind::header && kinds_.empty() && !is_short && looks_.begin_with(sketch_) &&
                           sketch_.count_column_names() == 0 && !is_remark();
  kinds_.push_back({.kind = kind,
                    .line = row.line,
                    .number = rows_taken_,
                    .is_set_off = is_set_off(),
                    .begins_like_data = !is_remark(),
                    .is_short = is_short,
                    .awaits_next = awaits_next,
                    .is_proven = row.total_sign == TotalSign::formula});
}

void Body::release() {
  for (const Waiting& row : kinds_) {
    lone_rows_ += row.kind == Kind::note && row.line > 0 && !row.is_left_out && row.begins_like_data ? 1 : 0;
    has_formulas_in_data_ = has_formulas_in_data_ || (row.is_proven && !row.is_left_out);
  }
  released_ = kinds_.size();
}

const Row* Body::next() {
  while (given_ < released_) {
    const std::size_t at = given_++;
    if (!kinds_[at].is_left_out) return &appended_.in_order(waiting_.at(at), true);
  }
  if (released_ > 0) {
    waiting_.drop_first(released_);
    kinds_.clear();
    released_ = given_ = 0;
  }
  if (next_order_) appended_.reorder(*std::exchange(next_order_, {}));
  return latest_ == nullptr ? nullptr : &appended_.in_order(*std::exchange(latest_, nullptr), true);
}

void Body::leave_out(Waiting& row) {
  if (row.line == 0) return;
  row.is_left_out = true;
  ++diagnostics_.counts().rows_skipped;
}

// The end

void Body::end(bool is_cut) {
  if (!is_cut) leave_out_notes();
  const auto last =
      std::find_if(kinds_.rbegin(), kinds_.rend(), [](const Waiting& row) { return row.kind != Kind::note; });
  if (last != kinds_.rend() && last->kind == Kind::total_if_last && settings_->keeps_totals != true) {
    if (last->is_proven || settings_->keeps_totals == false) {
      leave_out(*last);
      say("CSV_TOTAL_SKIPPED", last->line, {"skipped this total row"}, {Remedy("keepTotals", true, "keeps it")});
    } else {
      stop_at_unproven_total(last->line);
    }
  } else if (last == kinds_.rend()) {
    check_outer_rows();
  }
  if (!is_cut) judge_ending();
  release();
}

/// The lone texts at the end, from the first remark that a gap or a total sets off.
void Body::leave_out_notes() {
  auto first = kinds_.end();
  for (auto row = kinds_.end(); row != kinds_.begin() && row[-1].kind == Kind::note;) {
    --row;
    if (row->is_set_off && !row->begins_like_data) first = row;
  }
  if (first == kinds_.end()) return;
  std::uint64_t count = 0;
  for (auto row = first; row != kinds_.end(); ++row) {
    leave_out(*row);
    count += row->is_left_out ? 1 : 0;
  }
  say("CSV_NOTES_SKIPPED", first->line, {"skipped ", counted(count, "row"), " of notes below the table"},
      {Remedy("dataEndLine", spacing_.line(), "reads them as data")});
}

void Body::judge_ending() {
  const auto is_odd = [](const Waiting& row) {
    return row.line > 0 && !row.is_left_out && row.kind != Kind::total_if_last && !row.awaits_next &&
           (row.kind != Kind::note || row.is_short || row.is_set_off || !row.begins_like_data);
  };
  const auto odd = std::ranges::find_if(kinds_, is_odd);
  if (odd == kinds_.end()) return;
  const Remedy footer = footer_remedy(rows_taken_ - odd->number + 1);
  // A short row is invalid, and so has an error of its own.
  if (odd->is_short && settings_->unnamed_columns != Side::last) {
    findings_->misfit_line = odd->line;
    (odd->begins_like_data ? findings_->after_others : findings_->before_others) = {footer};
    return;
  }
  say("CSV_NOTES_AT_END", odd->line, {"the table ends with rows that are unlike its data, and may be notes"},
      {Remedy("dataEndLine", spacing_.line(), "reads them as data"), footer});
}

}  // namespace rowtree::table
