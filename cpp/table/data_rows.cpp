// Speed: warm
#include "table/data_rows.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "table/names.h"
#include "table/row_signs.h"
#include "table/text.h"

namespace rowtree::table {
namespace {

constexpr std::size_t kMostTitleRows = 20;

}  // namespace

DataRows::DataRows(Context& context)
    : context_(&context),
      csv_(std::in_place, context),
      keeps_empty_rows_(context.options["keepEmptyRows"].boolean()),
      looks_for_titles_(context.options["headerRows"].is_null() && context.options["hierarchy"].is_null()),
      header_rows_left_(context.options["headerRows"].integer(looks_for_titles_ ? 1 : 0)) {}

bool DataRows::read_header() {
  while (header_rows_left_ > 0) {
    const csv::Read read = next_in_file();
    if (read == csv::Read::need_input) return false;
    if (read == csv::Read::end) break;
    const csv::Row& row = csv_->row();
    if (row.is_empty()) {
      if (held_.size() > 0 && keeps_empty_rows_) keep(row);
      continue;
    }
    ++header_rows_seen_;
    if (looks_for_titles_) {
      if (take_title_or_heading(row)) return true;
    } else if (--header_rows_left_ == 0) {
      take_heading(row);
    }
  }
  if (held_.size() > 0) {
    take_first_held_as_heading();
  } else if (header_rows_left_ > 0 && header_rows_seen_ > 0) {
    body_offset_ = INT64_MAX;
    context_->report.warn("CSV_NO_HEADINGS", 0,
                          {"the file ends after ", counted(header_rows_seen_, "row"), ", within its `headerRows`"});
  }
  return true;
}

/// Whether the heading row is now known.
bool DataRows::take_title_or_heading(const csv::Row& row) {
  if (!has_more_than_first_cell(row)) {
    keep(row);
    if (header_rows_seen_ <= kMostTitleRows) return false;
    take_first_held_as_heading();
    return true;
  }
  if (held_.size() > 0) {
    const csv::Row& title = held_.at(0);
    context_->report.warn("CSV_TITLE_SKIPPED", title.line,
                          {"skipped ", counted(header_rows_seen_ - 1, "title row"), " (", excerpt(title.cells.front()),
                           ") and took line ", row.line, " as the headings; `headerRows` says where they are",
                           row.cells.size() == 2 ? ", and a file of one column needs another `delimiter`" : ""});
    held_ = {};
  }
  take_heading(row);
  return true;
}

void DataRows::take_first_held_as_heading() {
  take_heading(held_.at(0));
  first_held_ = next_held_ = 1;
}

void DataRows::take_heading(const csv::Row& row) {
  if (row.malformed_cell != 0) {
    fail("CSV_BAD_HEADING", row.position(),
         {"heading ", row.malformed_cell, " has text after its closing quote; check `delimiter` and `quote`"});
  }
  header_.line = row.line;
  body_offset_ = row.byte_offset + 1;
  std::vector<std::string> written;
  for (const PaddedView cell : row.cells) {
    written.emplace_back(trimmed(cell));
    header_.headings.push_back(written.back().empty() ? name_by_position(written.size() - 1) : written.back());
  }
  make_distinct(header_.headings, written);
  const auto [original, renamed] = std::ranges::mismatch(written, header_.headings);
  if (original == written.end()) return;
  context_->report.warn("CSV_HEADING_RENAMED", row.line,
                        {"headings that are missing or repeated got names, such as ", excerpt(*renamed), " in column ",
                         original - written.begin() + 1, "; if this is not the heading row, set `headerRows`"});
}

void DataRows::keep(const csv::Row& row) {
  held_.add(row);
  if (held_.bytes() <= context_->limits.max_buffered_bytes) return;
  fail("LIMIT_BUFFERED_BYTES", row.position(),
       {"the first rows, which are held to find the headings and types, pass `maxBufferedBytes` (",
        context_->limits.max_buffered_bytes, "); raise it, or lower `sampleRows`"});
}

csv::Read DataRows::next_in_file() {
  if (has_ended_) return csv::Read::end;
  bool& muted = context_->report.muted;
  const bool was_muted = std::exchange(muted, muted || is_muted_);
  const csv::Read read = csv_->next();
  muted = was_muted;
  has_ended_ = read == csv::Read::end;
  return read;
}

csv::Read DataRows::next_indirect() {
  if (next_held_ < held_.size()) {
    row_ = &held_.at(next_held_++);
    return csv::Read::row;
  }
  if (!is_holding_ && held_.size() > 0) {
    held_ = {};
    first_held_ = next_held_ = 0;
  }
  for (;;) {
    if (const csv::Read read = next_in_file(); read != csv::Read::row) return read;
    row_ = &csv_->row();
    if (row_->byte_offset >= body_offset_ && !is_left_out(*row_)) break;
  }
  if (is_holding_) {
    keep(*row_);
    ++next_held_;
  }
  is_direct_ = !is_holding_ && !is_muted_;
  return csv::Read::row;
}

void DataRows::hold() {
  is_holding_ = true;
  is_direct_ = false;
}

void DataRows::replay() {
  is_holding_ = false;
  next_held_ = first_held_;
}

void DataRows::restart() {
  csv_.emplace(*context_);
  held_ = {};
  first_held_ = next_held_ = 0;
  is_holding_ = is_muted_ = has_ended_ = is_direct_ = false;
}

}  // namespace rowtree::table
