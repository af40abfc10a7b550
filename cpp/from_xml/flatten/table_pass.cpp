// Speed: warm
#include "from_xml/flatten/table_pass.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/hints.h"
#include "formats/json/reader.h"

namespace rowtree::flatten {

namespace {

/// Columns that are found take all that lies in a record.
bool may_lose_nested(const Layout& layout) {
  return layout.has_given_columns && layout.nested == Nested::by_default && !layout.checks_other_values();
}

}  // namespace

ROWTREE_COLD TablePass::TablePass(std::span<const Layout> layouts, const select::Prefixes& prefixes,
                                  select::Document& document, const Limits& limits, Budget& budget)
    : document_(&document), records_(document.prefixes(), document.namespaces()), stencils_(document.reader(), limits) {
  for (const Layout& layout : layouts) {
    Table& table = *tables_.emplace_back(new Table{
        .flattener = Flattener(layout, prefixes, document, budget), .layout = &layout, .number = tables_.size()});
    for (const Column& column : layout.columns.all()) table.headings.push_back(column.heading);
    if (table.flattener.looks_outside()) looking_outside_.push_back(&table);
    if (layout.nested == Nested::rows) {
      table.nested_rows = std::make_unique<NestedRows>(table.flattener, layout, prefixes, document, budget);
      nesting_.push_back(&table);
    }
    for (const select::ElementPath& path : layout.record_paths) {
      records_.add(path.steps);
      table_by_path_.push_back(&table);
    }
  }
  matches_inside_ = tables_.size() > 1 || (!records_.has_one_depth() && std::ranges::any_of(layouts, may_lose_nested));
}

int TablePass::passes() const {
  return 1 + static_cast<int>(std::ranges::count_if(
                 tables_, [](const auto& table) { return table->flattener.ancestors().looks_ahead(); }));
}

Status TablePass::peek() {
  if (may_look_ahead_) [[unlikely]] {
    for (Table* table : looking_outside_) {
      if (table->flattener.ancestors().must_look_ahead()) return table->flattener.ancestors().look_ahead();
    }
    may_look_ahead_ = false;
  }
  while (!is_at_end_) {
    for (; !complete_.empty(); complete_.pop_back()) {
      if (has_row_) return Status::row;
      Table& table = *complete_.back();
      row_.line = table.line;
      has_row_ = (table.nested_rows && table.nested_rows->next_row(row_)) || table.flattener.next_row(row_);
      if (has_row_) return Status::row;
    }
    if (!(repeating_ != nullptr ? read_by_stencil() : read_events())) return Status::need_input;
  }
  return Status::end;
}

/// This and `read_events` give false when they need input.
bool TablePass::read_by_stencil() {
  Table& table = *repeating_;
  const xml::StencilReader::Found found = stencils_.read(table.path);
  if (found == xml::StencilReader::Found::element) {
    if (counts_lines_) table.line = stencils_.start_position().line;
    table.flattener.repeat_record(models_[stencils_.number()], stencils_);
    ++record_count_;
    table.flattener.begin_rows();
    complete_.push_back(&table);
  } else if (found == xml::StencilReader::Found::nothing) {
    repeating_ = nullptr;
  }
  return found != xml::StencilReader::Found::need_input;
}

ROWTREE_APART bool TablePass::read_events() {
  do {
    const bool is_alone = tables_.size() == 1 && !in_record_.empty() && !seen_.wants_records() && may_nest_ == nullptr;
    const xml::Event event =
        is_alone ? in_record_.back()->flattener.read_record(matches_inside_ ? &records_ : nullptr) : document_->next();
    if (event == xml::Event::need_input) return false;
    if (event == xml::Event::done) {
      is_at_end_ = true;
      check_for_other_records();
    } else if (is_alone && event == xml::Event::start) {
      note_nested(*in_record_.back());
    } else if (is_alone) {
      records_.leave();
      end_record(*in_record_.back());
      in_record_.clear();
    } else {
      hand_on(event);
    }
  } while (complete_.empty() && !is_at_end_);
  return true;
}

void TablePass::hand_on(xml::Event event) {
  // Records nest, so those that end are the last ones.
  for (Table* table : in_record_) {
    if (table->flattener.take_inside(event)) end_record(*table);
  }
  for (std::size_t count = complete_.size(); count > 0; --count) in_record_.pop_back();
  for (Table* table : nesting_) {
    if (table->nested_rows->take(event)) complete_.push_back(table);
  }
  if (event != xml::Event::text && may_nest_ != nullptr) {
    if (event == xml::Event::start) may_nest_->nested_line = document_->reader().position().line;
    may_nest_ = nullptr;
  }
  const bool is_matched = matches_inside_ || in_record_.empty();
  if (event == xml::Event::start) start(is_matched);
  if (event == xml::Event::end && is_matched) records_.leave();
  for (Table* table : looking_outside_) {
    const bool has_ended = std::ranges::count(complete_, table) != 0;
    if (!table->nested_rows && (has_ended || table->flattener.is_in_record())) continue;
    if (!table->flattener.take_outside(event)) continue;
    if (counts_lines_) table->line = document_->reader().position().line;
    complete_.push_back(table);
  }
}

void TablePass::start(bool is_matched) {
  xml::Reader& reader = document_->reader();
  const std::uint64_t count_before = record_count_;
  ++tag_count_;
  for (const select::Matcher::Pick& pick :
       is_matched ? records_.enter(reader) : std::span<const select::Matcher::Pick>()) {
    Table& table = *table_by_path_[pick.path];
    if (std::exchange(table.latest_tag, tag_count_) == tag_count_) continue;
    if (table.nested_rows) {
      table.nested_rows->begin_record();
      ++record_count_;
    } else {
      table.flattener.is_in_record() ? note_nested(table) : begin_record(table, pick.path);
    }
  }
  if (record_count_ == 0) seen_in_file_.add(reader);
  if (in_record_.empty() ? seen_.wants_outside(reader) : seen_.wants_records())
    seen_.add(reader, record_count_ > count_before);
}

ROWTREE_COLD void TablePass::note_nested(Table& table) {
  if (table.nested_line != 0 || !may_lose_nested(*table.layout) || !table.flattener.record().ignores_element()) return;
  if (document_->reader().attributes().empty()) {
    may_nest_ = &table;
  } else {
    table.nested_line = document_->reader().position().line;
  }
}

ROWTREE_COLD void TablePass::check_for_other_records() {
  const std::optional<Diagnostics> diagnostics = std::exchange(file_diagnostics_, {});
  if (record_count_ > 0 || !diagnostics || tables_.empty() || document_->stopped_at()) return;
  const Table& table = *tables_.front();
  if (table.layout->is_record_detected || table.layout->record_paths.front().option != "nodePath") return;
  // An empty array has no element to match, but it is the list that was asked for.
  const json::Reader* const json = document_->reader().json();
  if (json != nullptr && json->had_empty_list(table.layout->record_paths.front().steps.back().local)) return;
  seen_in_file_.check_for_other_records(table.layout->record_paths, table.flattener.has_found_outer_value(),
                                        *diagnostics);
}

ROWTREE_APART void TablePass::begin_record(Table& table, Id path) {
  xml::Reader& reader = document_->reader();
  table.flattener.begin_record();
  if (counts_lines_) table.line = reader.open_position(reader.depth() - 1).line;
  table.path = path;
  table.record_number = ++record_count_;
  if (seen_.wants_records() && std::has_single_bit(record_count_)) check_listing();
  table.is_model = tables_.size() == 1 && records_.picks_by_name() && !document_->is_filtered() && !reader.is_json() &&
                   !seen_.wants_records() && (!table.flattener.looks_outside() || reader.declarations().empty());
  in_record_.push_back(&table);
}

ROWTREE_APART void TablePass::end_record(Table& table) {
  if (table.is_model) {
    if (stencils_.has_missed(table.path)) learn(table);
    repeating_ = &table;
  }
  table.flattener.begin_rows();
  complete_.push_back(&table);
}

ROWTREE_COLD void TablePass::learn(const Table& table) {
  const select::Record& record = table.flattener.record();
  if (table.record_number != record_count_ || !record.can_be_model()) return;
  if (const std::optional<xml::Stencil> stencil = stencils_.learn(table.path))
    models_.push_back(record.as_model(*stencil));
}

ROWTREE_COLD void TablePass::check_listing() {
  const auto has_unmatched_paths = [](const auto& table) { return table->flattener.has_unmatched_paths(); };
  if (records_.all_matched() && document_->all_matched() && looking_outside_.empty() &&
      std::ranges::none_of(tables_, has_unmatched_paths))
    seen_.stop_listing_records();
}

void TablePass::begin_file(Diagnostics diagnostics) {
  for (const auto& table : tables_) {
    table->flattener.ancestors().begin_file();
  }
  file_diagnostics_ = diagnostics;
  restart(diagnostics);
}

void TablePass::restart(Diagnostics diagnostics) {
  document_->restart(diagnostics);
  for (const auto& table : tables_) {
    table->flattener.restart();
    if (table->nested_rows) table->nested_rows->restart();
  }
  records_.restart();
  stencils_.restart();
  models_.clear();
  seen_in_file_ = {};
  may_look_ahead_ = true;
  repeating_ = may_nest_ = nullptr;
  in_record_.clear();
  complete_.clear();
  record_count_ = 0;
  has_row_ = is_at_end_ = false;
}

ROWTREE_COLD void TablePass::warn(Diagnostics diagnostics) const {
  Id first_path = 0;
  for (const auto& table : tables_) {
    if (!table->layout->is_record_detected)
      seen_.warn_unmatched(table->layout->record_paths, records_, diagnostics, true, first_path);
    if (table->nested_line != 0) {
      diagnostics.warn(
          "XML_NESTED_RECORDS", table->nested_line,
          {"a record ", table->layout->record_paths_text(), " lies inside another, and no column takes its values"},
          {Remedy("nested", "rows", "gives each such record a row"), Remedy("nested", "skip", "leaves them out")});
    }
    first_path += table->layout->record_paths.size();
  }
  document_->warn_unmatched(seen_, diagnostics);
  for (const auto& table : tables_) table->flattener.warn(seen_, diagnostics);
}

}  // namespace rowtree::flatten
