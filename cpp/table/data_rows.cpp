// Speed: warm
#include "table/data_rows.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "table/names.h"
#include "table/row_signs.h"

namespace rowtree::table {

DataRows::DataRows(RowSource& source, const Settings& settings, Budget& budget, Diagnostics diagnostics)
    : source_(&source),
      settings_(&settings),
      diagnostics_(diagnostics),
      keeps_empty_rows_(settings.keeps_empty_rows),
      held_(budget),
      footer_(budget) {}

Read DataRows::read_header() {
  const bool looks_for_titles = !settings_->header_rows && !settings_->hierarchy && !settings_->may_omit_fields;
  const std::uint64_t header_rows = settings_->header_rows.value_or(0);
  for (;;) {
    const Read read = next_above_footer();
    if (read > Read::end) return read;
    if (const auto own = source_->headings(); own || (header_rows == 0 && !looks_for_titles)) {
      if (own) name_columns(*own);
      keeps_empty_rows_ = keeps_empty_rows_ || own;
      is_row_pending_ = read == Read::row;
      return Read::row;
    }
    if (read == Read::end) break;
    if (row_->is_empty()) {
      if (held_.size() > 0 && keeps_empty_rows_) keep(*row_);
      continue;
    }
    ++header_rows_seen_;
    if (looks_for_titles && take_title_or_heading(*row_)) return Read::row;
    if (header_rows_seen_ == header_rows) {
      take_heading(*row_);
      return Read::row;
    }
  }
  if (held_.size() > 0) {
    take_first_held_as_heading();
  } else if (header_rows_seen_ > 0 && !settings_->may_omit_fields) {
    last_header_line_ = UINT64_MAX;
    diagnostics_.warn("CSV_NO_HEADINGS", 0,
                      {"the file ends after ", counted(header_rows_seen_, "row"), ", in its header"},
                      {Remedy("headerRows", "says how many rows are not data")});
  }
  return Read::row;
}

/// Whether the heading row is now known.
bool DataRows::take_title_or_heading(const Row& row) {
  constexpr std::size_t kMostTitleRows = 20;
  if (!has_more_than_first_cell(row)) {
    keep(row);
    if (header_rows_seen_ <= kMostTitleRows) return false;
    take_first_held_as_heading();
    return true;
  }
  if (held_.size() > 0) {
    const Row& title = held_.at(0);
    diagnostics_.warn("CSV_TITLE_SKIPPED", title.line,
                      {"skipped ", counted(header_rows_seen_ - 1, "title row"), " (", excerpt(title.cells.front()),
                       ") and took line ", row.line, " as the headings"},
                      {Remedy("headerRows", "says where they are")});
    held_.drop_first(held_.size());
  }
  take_heading(row);
  return true;
}

void DataRows::take_first_held_as_heading() {
  take_heading(held_.at(0));
  held_.drop_first(1);
}

void DataRows::take_heading(const Row& row) {
  last_header_line_ = row.line;
  if (settings_->may_omit_fields) return;
  if (row.malformed_cell != 0) {
    fail("CSV_BAD_HEADING", row.position(), {"heading ", row.malformed_cell, " has text after its closing quote"},
         {Remedy("delimiter", "says what parts the headings"), Remedy("quote", "says what encloses one")});
  }
  header_.line = row.line;
  std::vector<std::string> written;
  for (const PaddedView cell : row.cells) written.emplace_back(trimmed(cell));
  name_columns(written);
}

void DataRows::name_columns(std::span<const std::string> written) {
  std::vector<std::string>& names = header_.headings;
  for (const std::string& name : written) names.push_back(name.empty() ? name_by_position(names.size()) : name);
  make_distinct(names, written);
  const auto [original, renamed] = std::ranges::mismatch(written, names);
  if (original == written.end()) return;
  diagnostics_.warn("CSV_HEADING_RENAMED", header_.line,
                    {"headings that are missing or repeated got names, such as ", excerpt(*renamed), " in column ",
                     original - written.begin() + 1},
                    {Remedy("headerRows", "says where the headings are, if not here")});
}

void DataRows::keep(const Row& row) {
  if (held_.add(row)) return;
  held_.lease().refuse(row.position(), {"the first rows, which are held to find the headings and types,"},
                       {Remedy("sampleRows", "holds fewer if it is lower")});
}

Read DataRows::next_above_footer() {
  if (std::exchange(is_row_pending_, false)) return Read::row;
  while (!has_ended_) {
    if (next_in_footer_ < footer_.size()) {
      if (2 * next_in_footer_ >= footer_.size()) footer_.drop_first(std::exchange(next_in_footer_, 0));
      row_ = &footer_.at(next_in_footer_);
      if (const bool is_empty = row_->is_empty(); is_empty || filled_in_footer_ > settings_->footer_rows) {
        filled_in_footer_ -= is_empty ? 0 : 1;
        ++next_in_footer_;
        return Read::row;
      }
    }
    const Read read = source_->next();
    row_ = &source_->row();
    has_ended_ = read == Read::end;
    if (settings_->footer_rows == 0 || read > Read::end) return read;
    if (has_ended_) {
      diagnostics_.note("CSV_FOOTER_SKIPPED", 0, {"skipped ", counted(filled_in_footer_, "footer row")});
    } else if (footer_.add(*row_)) {
      filled_in_footer_ += row_->is_empty() ? 0 : 1;
    } else {
      footer_.lease().refuse(row_->position(), {"the rows that are held back as the footer"},
                             {Remedy("footerRows", "holds fewer if it is lower")});
    }
  }
  return Read::end;
}

Read DataRows::next_indirect() {
  if (next_held_ < held_.size()) {
    row_ = &held_.at(next_held_++);
    return Read::row;
  }
  if (!is_holding_) held_.drop_first(std::exchange(next_held_, 0));
  do {
    if (const Read read = next_above_footer(); read != Read::row) return read;
  } while (row_->line <= last_header_line_ || is_left_out(*row_));
  if (is_holding_) {
    keep(*row_);
    ++next_held_;
  }
  is_direct_ = !is_holding_ && settings_->footer_rows == 0;
  return Read::row;
}

void DataRows::replay() {
  is_holding_ = false;
  next_held_ = 0;
}

void DataRows::restart() {
  source_->restart();
  diagnostics_ = diagnostics_.for_repeat();
  held_.drop_first(held_.size());
  footer_.drop_first(footer_.size());
  next_held_ = next_in_footer_ = filled_in_footer_ = 0;
  is_row_pending_ = is_holding_ = has_ended_ = is_direct_ = false;
}

}  // namespace rowtree::table
