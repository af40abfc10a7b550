// Speed: warm
#include "from_xml/flatten/table_pass.h"

#include <algorithm>

namespace rowtree::flatten {

[[gnu::cold]] TablePass::TablePass(std::span<const Layout> layouts, const select::Prefixes& prefixes,
                                   select::Document& document, Budget& budget)
    : document_(&document), records_(document.matcher_of({})) {
  for (const Layout& layout : layouts) {
    Table& table = *tables_.emplace_back(new Table{
        .flattener = Flattener(layout, prefixes, document, budget), .layout = &layout, .number = tables_.size()});
    for (const Column& column : layout.columns.all()) table.headings.push_back(column.heading);
    if (table.flattener.looks_outside()) looking_outside_.push_back(&table);
    for (const select::ElementPath& path : layout.record_paths) {
      records_.add(path.steps);
      table_by_path_.push_back(&table);
    }
  }
}

table::Read TablePass::peek() {
  while (!is_at_end_) {
    for (; !complete_.empty(); complete_.pop_back()) {
      has_row_ = has_row_ || complete_.back()->flattener.next_row(row_);
      row_.line = complete_.back()->line;
      if (has_row_) return table::Read::row;
    }
    const bool is_alone = tables_.size() == 1 && !in_record_.empty() && !seen_.wants_records();
    const xml::Event event = is_alone ? in_record_.back()->flattener.read_record() : document_->next();
    if (event == xml::Event::need_input) return table::Read::need_input;
    if (event == xml::Event::done) {
      is_at_end_ = true;
    } else if (is_alone) {
      records_.leave();
      complete_.swap(in_record_);
    } else {
      hand_on(event);
    }
  }
  return table::Read::end;
}

void TablePass::hand_on(xml::Event event) {
  // Records nest, so those that end are the last ones.
  for (Table* table : in_record_) {
    if (table->flattener.take_inside(event)) complete_.push_back(table);
  }
  for (std::size_t count = complete_.size(); count > 0; --count) in_record_.pop_back();
  // Inside a record, only another table's can start.
  const bool is_matched = tables_.size() > 1 || in_record_.empty();
  if (event == xml::Event::start) start(is_matched);
  if (event == xml::Event::end && is_matched) records_.leave();
  for (Table* table : looking_outside_) {
    if (!table->flattener.is_in_record() && std::ranges::count(complete_, table) == 0)
      table->flattener.take_outside(event);
  }
}

void TablePass::start(bool is_matched) {
  xml::Reader& reader = document_->reader();
  const std::size_t outer_count = in_record_.size();
  for (const select::Matcher::Pick& pick :
       is_matched ? records_.enter(reader) : std::span<const select::Matcher::Pick>()) {
    Table* const table = table_by_path_[pick.path];
    // The outermost match wins.
    if (table->flattener.is_in_record()) continue;
    const Id parent = table->layout->parent_table;
    table->flattener.begin_record(++table->id, parent == kNone ? 0 : tables_[parent]->id);
    if (counts_lines_) table->line = reader.open_position(reader.depth() - 1).line;
    in_record_.push_back(table);
    ++record_count_;
  }
  if (in_record_.empty() ? seen_.wants_outside(reader) : seen_.wants_records())
    seen_.add(reader, in_record_.size() > outer_count);
}

void TablePass::begin_file(Diagnostics diagnostics) {
  for (const auto& table : tables_) table->id_before_file = table->id;
  restart(diagnostics);
}

void TablePass::restart(Diagnostics diagnostics) {
  document_->restart(diagnostics);
  for (const auto& table : tables_) {
    table->flattener.restart();
    table->id = table->id_before_file;
  }
  records_.restart();
  in_record_.clear();
  complete_.clear();
  record_count_ = 0;
  has_row_ = is_at_end_ = false;
}

[[gnu::cold]] void TablePass::warn(Diagnostics diagnostics) const {
  Id first_path = 0;
  for (const auto& table : tables_) {
    seen_.warn_unmatched(table->layout->record_paths, records_, diagnostics, true, first_path);
    first_path += table->layout->record_paths.size();
  }
  document_->warn_unmatched(seen_, diagnostics);
  for (const auto& table : tables_) table->flattener.warn(seen_, diagnostics);
}

}  // namespace rowtree::flatten
