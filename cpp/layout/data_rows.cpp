// Speed: warm
#include "layout/data_rows.h"

#include <utility>

#include "base/hints.h"

namespace rowtree::table {

DataRows::DataRows(RowSource& source, const Settings& settings, Budget& budget, Diagnostics diagnostics)
    : source_(&source),
      settings_(&settings),
      budget_(&budget),
      diagnostics_(diagnostics),
      keeps_empty_rows_(settings.keeps_empty_rows),
      is_asked_to_be_ragged_(settings.is_ragged == true),
      footer_(budget),
      header_reader_(settings, diagnostics),
      first_rows_(budget),
      held_(budget) {}

ROWTREE_APART Status DataRows::read_ahead() {
  if (error_ahead_) return Status::end;
  try {
    return next_above_footer();
  } catch (Error& error) {
    if (first_rows_.sketches().empty() && (!body_ || body_->is_idle())) throw;
    error_ahead_ = std::move(error);
    return Status::end;
  }
}

ROWTREE_COLD Status DataRows::read_header() {
  for (;;) {
    const Status read = read_ahead();
    if (read != Status::row && read != Status::end) return read;
    if (const auto own = source_->headings(); own || !header_reader_.expects_header()) {
      if (own) header_ = header_reader_.name(*own);
      keeps_empty_rows_ = keeps_empty_rows_ || own;
      if (read == Status::row) first_rows_.borrow(*row_);
      begin_body();
      return Status::row;
    }
    if (read == Status::end) break;
    const bool is_above = first_rows_.sketches().empty();
    if (row_->is_empty() ? is_above || !keeps_empty_rows_ : is_above && header_reader_.skips(*row_)) {
      ++diagnostics_.counts().rows_skipped;
    } else if (!first_rows_.add(*row_) || header_reader_.has_enough(first_rows_, source_->is_ragged())) {
      break;
    }
  }
  first_rows_.close();
  header_ = header_reader_.read(first_rows_, source_->is_ragged());
  begin_body();
  return Status::row;
}

void DataRows::begin_body() {
  const bool has_only_data = !settings_->finds_table || settings_->may_omit_fields || source_->headings() ||
                             (settings_->hierarchy && header_.written.empty());
  if (!has_only_data)
    body_.emplace(*settings_, header_, source_->is_ragged() || is_asked_to_be_ragged_, *budget_, diagnostics_,
                  findings_);
}

ROWTREE_COLD void DataRows::explain_width(const Row& row, std::size_t width, Fault& fault) const {
  const auto put_first = [&](const std::vector<Remedy>& remedies) {
    fault.remedies.insert(fault.remedies.begin(), remedies.begin(), remedies.end());
  };
  if (row.line == findings_.misfit_line) {
    put_first(findings_.before_others);
    fault.remedies.insert(fault.remedies.end(), findings_.after_others.begin(), findings_.after_others.end());
  } else if (row.cells.size() > width && !header_.for_wider_rows.empty()) {
    fault.cause = concat({"the rows have ", row.cells.size(), " cells, and the header has ", width});
    put_first(header_.for_wider_rows);
  } else if (filled_width(row) > width && !source_->is_ragged() && !settings_->fields) {
    put_first({settings_->unnamed_columns == Side::last
                   ? Remedy("sampleRows", "all", "finds the widest row first")
                   : Remedy("unnamedColumns", "last", "gives such cells columns of their own")});
    Sketch sketch;
    sketch.describe(row);
    if (sketch.values == 0)
      fault.remedies.emplace_back("headingLine", row.line, "skips the rows above, if this is the header");
  }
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

bool DataRows::admit() {
  // A source that counts no lines gives 0.
  if (row_->line > 0 && (row_->line < header_.data_line || row_->line < settings_->data_start_line)) {
    if (row_->line < header_.line || row_->line > header_.last_line) ++diagnostics_.counts().rows_skipped;
    return false;
  }
  if (!keeps_empty_rows_ && row_->is_empty()) {
    ++diagnostics_.counts().rows_skipped;
    return false;
  }
  const std::size_t width = header_.headings.size();
  if (header_.has_trailing_delimiters && row_->cells.size() > width && filled_width(*row_) <= width) {
    without_trailing_ = *row_;
    without_trailing_.cells = row_->cells.first(width);
    row_ = &without_trailing_;
  }
  if (!body_ || (body_->is_idle() && body_->passes(*row_))) return true;
  body_->take(*row_);
  return false;
}

void DataRows::end_body() {
  has_body_ended_ = true;
  if (body_) body_->end(error_ahead_ || settings_->data_end_line != UINT64_MAX);
}

ROWTREE_APART Status DataRows::next_after(Status read) {
  if (read != Status::row && read != Status::end) return read;
  if (read == Status::row && admit()) return read;
  if (read == Status::end) {
    has_ended_ = true;
    end_body();
  }
  is_direct_ = false;
  return next_indirect();
}

Status DataRows::next_in_body() {
  for (;;) {
    if (row_ = body_ ? body_->next() : nullptr; row_ != nullptr) return Status::row;
    row_ = first_rows_.take();
    if (row_ == nullptr) {
      row_ = &source_->row();
      if (has_body_ended_ && error_ahead_) throw std::move(*error_ahead_);
      if (has_body_ended_) return Status::end;
      const Status read = read_ahead();
      if (read == Status::end) {
        end_body();
        continue;
      }
      if (read != Status::row) return read;
    }
    if (admit()) return Status::row;
  }
}

Status DataRows::next_indirect() {
  if (next_held_ < held_.size()) {
    row_ = &held_.at(next_held_++);
    return Status::row;
  }
  if (!is_holding_ && next_held_ > 0) stop_holding();
  if (const Status read = next_in_body(); read != Status::row) return read;
  if (is_holding_ && !held_.add(*row_)) {
    held_.lease().refuse(row_->position(), {"the first rows, which are held to find the types,"},
                         {Remedy("sampleRows", "holds fewer if it is lower")});
  }
  next_held_ = held_.size();
  is_direct_ = row_ == &source_->row() && !is_holding_ && !header_.has_trailing_delimiters &&
               settings_->footer_rows == 0 && settings_->data_end_line == UINT64_MAX && (!body_ || body_->is_idle());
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
  has_ended_ = has_body_ended_ = is_direct_ = false;
  begin_body();
}

}  // namespace rowtree::table
