// Speed: warm
#include "formats/sheet/sheet_source.h"

#include <algorithm>
#include <utility>

#include "base/hints.h"
#include "base/text.h"

namespace rowtree::sheet {

ROWTREE_COLD SheetSource::SheetSource(std::shared_ptr<Book> book, Settings settings, Diagnostics diagnostics)
    : book_(std::move(book)),
      settings_(std::move(settings)),
      diagnostics_(diagnostics),
      choice_(*book_, settings_, diagnostics) {}

Status SheetSource::next() {
  if (line_ == waiting_line_) {
    if (const Status read = next_filled_row(); read != Status::row) return read;
    waiting_line_ = stretches_[stretch_].lines_before + rows_->row().line;
    // Hidden rows that are left out make no gap, which would look like the table's end.
    line_ = std::max<std::uint64_t>(line_, outline_->range.first_line - 1);
    line_ += rows_->rows_skipped() - std::exchange(rows_skipped_, rows_->rows_skipped());
    line_ = std::min(line_, waiting_line_ - 1);
  }
  current() = ++line_ == waiting_line_ ? rows_->row() : table::Row{.cells = {&empty_cell_, 1}};
  current().line = line_;
  return Status::row;
}

Status SheetSource::next_filled_row() {
  if (!outline_ && prepare() == Status::need_input) return Status::need_input;
  while (!has_ended_) {
    const std::size_t sheet = choice_.sheet() + stretch_;
    if (!rows_) {
      rows_ = std::make_unique<SheetRows>(*book_, sheet, *outline_, settings_, diagnostics_,
                                          stretches_[stretch_].said_line);
      rows_skipped_ = 0;
    }
    const Status read = rows_->next();
    const bool is_repeated_header = read == Status::row && stretch_ > 0 && rows_->row().line == 1;
    if (is_repeated_header) continue;
    if (read != Status::end) return read;
    rows_.reset();
    has_ended_ = sheet + 1 == book_->sheets.size() || !book_->sheets[sheet + 1].continues ||
                 book_->sheets[choice_.sheet()].continues || settings_.range;
    if (!has_ended_ && ++stretch_ == stretches_.size())
      stretches_.push_back({.lines_before = line_ - std::min<std::uint64_t>(line_, 1)});
  }
  return Status::end;
}

ROWTREE_COLD Status SheetSource::prepare() {
  if (!is_chosen_ && (book_->open() == Status::need_input || choice_.run() == Status::need_input))
    return Status::need_input;
  is_chosen_ = true;
  if (book_->list_ranges(choice_.sheet()) == Status::need_input) return Status::need_input;
  if (!survey_) survey_ = std::make_unique<Survey>(*book_, choice_.sheet(), choice_.range(), settings_.rows_for_width);
  if (survey_->run() == Status::need_input) return Status::need_input;
  if (settings_.hidden == Hidden::skip && survey_->look_ahead() == Status::need_input) return Status::need_input;
  outline_.emplace(*survey_, choice_.range(), settings_.hidden);
  survey_.reset();
  return Status::end;
}

void SheetSource::restart() {
  rows_.reset();
  stretch_ = 0;
  has_ended_ = false;
  line_ = waiting_line_ = 0;
}

std::string SheetSource::place(std::uint64_t line, std::size_t column) const {
  if (!outline_) return {};
  std::size_t stretch = stretches_.size() - 1;
  while (stretch > 0 && line <= stretches_[stretch].lines_before + 1) --stretch;
  return concat({book_->sheets[choice_.sheet() + stretch].name, "!", column_letters(outline_->column_at(column)),
                 line - stretches_[stretch].lines_before});
}

}  // namespace rowtree::sheet
