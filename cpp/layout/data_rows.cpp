// Speed: warm
#include "layout/data_rows.h"

#include <utility>

#include "base/text.h"
#include "layout/row_signs.h"

namespace rowtree::table {

DataRows::DataRows(RowSource& source, const Settings& settings, Budget& budget, Diagnostics diagnostics)
    : source_(&source),
      settings_(&settings),
      diagnostics_(diagnostics),
      keeps_empty_rows_(settings.keeps_empty_rows),
      footer_(budget),
      header_reader_(settings, diagnostics),
      first_rows_(budget),
      held_(budget) {}

[[gnu::cold]] Status DataRows::read_ahead() {
  try {
    return next_above_footer();
  } catch (Error& error) {
    if (first_rows_.sketches().empty()) throw;
    error_ahead_ = std::move(error);
    return Status::end;
  }
}

[[gnu::cold]] Status DataRows::read_header() {
  for (;;) {
    const Status read = read_ahead();
    if (read != Status::row && read != Status::end) return read;
    if (const auto own = source_->headings(); own || !header_reader_.expects_headings()) {
      if (own) header_ = header_reader_.name(*own);
      keeps_empty_rows_ = keeps_empty_rows_ || own;
      if (read == Status::row) first_rows_.add(*row_);
      return Status::row;
    }
    if (read == Status::end) break;
    const bool is_above = first_rows_.sketches().empty();
    if (row_->is_empty() ? is_above || !keeps_empty_rows_ : is_above && header_reader_.skips(*row_)) {
      ++diagnostics_.counts().rows_skipped;
      continue;
    }
    first_rows_.add(*row_);
    const bool needs_no_more = settings_->may_omit_fields || settings_->hierarchy;
    if (needs_no_more || first_rows_.is_enough(!header_reader_.searches()) || !first_rows_.hold_latest()) break;
  }
  header_ = header_reader_.read(first_rows_, source_->is_ragged());
  if (header_.written.size() > 1) {
    last_heading_at_ = header_.written.size() - 1;
    last_heading_ = header_.written.back();
  }
  return Status::row;
}

[[gnu::noinline]] bool DataRows::leaves_out(const Row& row) {
  if (row.is_empty() ? keeps_empty_rows_ : !repeats_headings(row)) return false;
  ++diagnostics_.counts().rows_skipped;
  if (!row.is_empty() && repeats_++ == 0) {
    diagnostics_.warn(
        "CSV_HEADINGS_REPEATED", row.line,
        {"this row repeats the headings, as when files are joined; it was skipped, like any other such row"});
  }
  return true;
}

bool DataRows::repeats_headings(const Row& row) const {
  if (last_heading_at_ >= row.cells.size() || trimmed(row.cells[last_heading_at_]) != last_heading_) return false;
  for (std::size_t column = 0; column < last_heading_at_; ++column) {
    std::string_view cell = row.cells[column];
    if (column == 0 && cell.starts_with(kByteOrderMark)) cell.remove_prefix(kByteOrderMark.size());
    if (trimmed(cell) != header_.written[column]) return false;
  }
  return filled_width(row) == header_.written.size();
}

Status DataRows::next_above_footer() {
  while (!has_ended_) {
    if (next_in_footer_ < footer_.size()) {
      if (2 * next_in_footer_ >= footer_.size()) footer_.drop_first(std::exchange(next_in_footer_, 0));
      row_ = &footer_.at(next_in_footer_);
      if (const bool is_empty = row_->is_empty(); is_empty || filled_in_footer_ > settings_->footer_rows) {
        filled_in_footer_ -= is_empty ? 0 : 1;
        ++next_in_footer_;
        return Status::row;
      }
    }
    const Status read = source_->next();
    if (read != Status::row && read != Status::end) return read;
    row_ = &source_->row();
    has_ended_ = read == Status::end || row_->line > settings_->data_end_line;
    if (settings_->footer_rows == 0) return has_ended_ ? Status::end : Status::row;
    if (has_ended_) {
      diagnostics_.counts().rows_skipped += footer_.size() - next_in_footer_;
      diagnostics_.note("CSV_FOOTER_SKIPPED", 0, {"skipped ", counted(filled_in_footer_, "footer row")});
    } else if (footer_.add(*row_)) {
      filled_in_footer_ += row_->is_empty() ? 0 : 1;
    } else {
      footer_.lease().refuse(row_->position(), {"the rows that are held back as the footer"},
                             {Remedy("footerRows", "holds fewer if it is lower")});
    }
  }
  return Status::end;
}

Status DataRows::next_indirect() {
  if (next_held_ < held_.size()) {
    row_ = &held_.at(next_held_++);
    return Status::row;
  }
  if (!is_holding_ && next_held_ > 0) stop_holding();
  bool is_from_source = false;
  for (;;) {
    const Row* const ahead = first_rows_.take();
    is_from_source = ahead == nullptr;
    row_ = is_from_source ? &source_->row() : ahead;
    if (is_from_source && error_ahead_) throw std::move(*error_ahead_);
    if (const Status read = is_from_source ? next_above_footer() : Status::row; read != Status::row) return read;
    // A source that counts no lines gives 0.
    if (row_->line == 0 || (row_->line > header_.line && row_->line >= settings_->data_start_line)) {
      if (!may_be_left_out(*row_) || !leaves_out(*row_)) break;
    } else if (row_->line != header_.line) {
      ++diagnostics_.counts().rows_skipped;
    }
  }
  const std::size_t width = header_.headings.size();
  if (header_.has_trailing_delimiters && row_->cells.size() > width && filled_width(*row_) <= width) {
    without_trailing_ = *row_;
    without_trailing_.cells = row_->cells.first(width);
    row_ = &without_trailing_;
  }
  if (is_holding_ && !held_.add(*row_)) {
    held_.lease().refuse(row_->position(), {"the first rows, which are held to find the types,"},
                         {Remedy("sampleRows", "holds fewer if it is lower")});
  }
  next_held_ = held_.size();
  is_direct_ = is_from_source && !is_holding_ && !header_.has_trailing_delimiters && settings_->footer_rows == 0 &&
               settings_->data_end_line == UINT64_MAX;
  return Status::row;
}

void DataRows::stop_holding() {
  held_.drop_first(held_.size());
  next_held_ = 0;
  is_holding_ = false;
}

void DataRows::replay() {
  is_holding_ = false;
  next_held_ = 0;
}

void DataRows::restart() {
  while (first_rows_.take() != nullptr) {
  }
  source_->restart();
  if (has_ended_) diagnostics_ = diagnostics_.for_repeat();
  stop_holding();
  footer_.drop_first(footer_.size());
  error_ahead_.reset();
  next_in_footer_ = filled_in_footer_ = 0;
  has_ended_ = is_direct_ = false;
}

}  // namespace rowtree::table
