// Speed: warm
#include "from_xml/flatten/nested_rows.h"

namespace rowtree::flatten {

void NestedRows::begin_record() {
  xml::Reader& reader = document_->reader();
  if (open_count_ == 0) restart();
  if (open_count_ == open_.size())
    open_.push_back({std::make_unique<Flattener>(*layout_, *prefixes_, *document_, *budget_)});
  Open& record = open_[open_count_++];
  record.held = held_.size();
  held_.push_back({.line = reader.open_position(reader.depth() - 1).line});
  record.flattener->begin_nested_record(*outer_);
}

bool NestedRows::take(xml::Event event) {
  bool has_ended = false;
  for (std::size_t at = 0; at < open_count_; ++at) has_ended = open_[at].flattener->take_inside(event);
  if (!has_ended) return false;
  end_record(open_[--open_count_]);
  return open_count_ == 0;
}

void NestedRows::end_record(const Open& record) {
  Held& held = held_[record.held];
  held.first_cell = sizes_.size();
  held.text_start = text_.size();
  record.flattener->begin_rows();
  for (table::Row row; record.flattener->next_row(row);) {
    for (const PaddedView cell : row.cells) {
      sizes_.push_back(static_cast<std::uint32_t>(cell.size()));
      text_.append(cell);
    }
    if (lease_.resize(text_.size() + sizes_.size() * sizeof(std::uint32_t) + held_.size() * sizeof held)) continue;
    lease_.refuse(document_->reader().position(), {"the rows of the records inside one record"});
  }
  held.end_cell = sizes_.size();
  outer_->absorb(*record.flattener);
}

bool NestedRows::next_row(table::Row& row) {
  if (open_count_ > 0) return false;
  while (given_count_ < held_.size() && held_[given_count_].first_cell == held_[given_count_].end_cell) ++given_count_;
  if (given_count_ == held_.size()) return false;
  Held& held = held_[given_count_];
  const std::size_t start = held.text_start;
  cells_.resize(layout_->columns.all().size());
  for (PaddedView& cell : cells_) {
    cell = text_.view().slice(held.text_start, sizes_[held.first_cell++]);
    held.text_start += cell.size();
  }
  row = {.cells = cells_, .most_bytes = held.text_start - start, .line = held.line};
  return true;
}

void NestedRows::restart() {
  open_count_ = given_count_ = 0;
  held_.clear();
  sizes_.clear();
  text_.clear();
  lease_.release();
}

}  // namespace rowtree::flatten
