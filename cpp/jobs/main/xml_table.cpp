// Speed: warm
#include "jobs/main/xml_table.h"

#include <algorithm>
#include <utility>

#include "jobs/csv_writer_settings.h"
#include "jobs/table_settings.h"
#include "objects/frame_writer.h"
#include "objects/json_lines_writer.h"
#include "objects/row_frame_sink.h"

namespace rowtree {

using table::Next;

[[gnu::cold]] XmlTable::XmlTable(const Value& options, Ports& ports, flatten::TablePass& pass, std::size_t number,
                                 const flatten::Layout& layout, Destination destination,
                                 std::vector<std::uint8_t>& used_overrides)
    : options_(&options), ports_(&ports), pass_(&pass), number_(number), destination_(std::move(destination)) {
  match_overrides(layout.columns.all(), used_overrides);
  reads_numbers_ = options["types"].text() == "detect" || !options["computed"].is_null() ||
                   !options["filter"].is_null() || !options["optionalColumns"].is_null() ||
                   std::ranges::any_of(overrides_, [](const table::FieldSettings& field) {
                     return field.type.value_or(table::Type::text) != table::Type::text;
                   });
  // Objects need distinct keys, which the stages give.
  has_stages_ = reads_numbers_ || !overrides_.empty() || destination_.format >= TableFormat::json_lines ||
                options["includeInputFile"].boolean();
  if (has_stages_) pass.count_lines();
}

/// A key is a heading or a path. One without positions covers all the numbered columns that come of it.
[[gnu::cold]] void XmlTable::match_overrides(std::span<const flatten::Column> columns,
                                             std::vector<std::uint8_t>& used) {
  const std::vector<table::FieldSettings> given = read_table_settings(*options_, *ports_).overrides;
  if (given.empty()) return;
  NameMap by_key;
  for (const table::FieldSettings& field : given) by_key.try_emplace(std::string(field.heading), by_key.size());
  const auto take = [&](const std::string& key, const std::string& heading) {
    const auto found = by_key.find(key);
    if (found == by_key.end()) return false;
    used[found->second] = 1;
    overrides_.emplace_back(given[found->second]).heading = heading;
    return true;
  };
  for (const flatten::Column& column : columns) {
    if (take(column.heading, column.heading) || column.kind > flatten::Column::Kind::record_name) continue;
    if (take(column.path_text(), column.heading)) continue;
    select::ColumnPath plain = column.path;
    std::string numbers;
    for (select::Step& step : plain.steps) {
      if (step.index > 0) numbers += concat({"[", std::exchange(step.index, 0), "]"});
    }
    const bool is_numbered = !numbers.empty() && column.heading.ends_with(numbers);
    if (numbers.empty() ||
        !(take(plain.text(), column.heading) ||
          (is_numbered && take(column.heading.substr(0, column.heading.size() - numbers.size()), column.heading))))
      continue;
    std::string_view& name = overrides_.back().name;
    if (!name.empty()) name = names_.emplace_back(concat({name, numbers})).view();
  }
  // The stages make further columns.
  const std::span<const Value> optional = (*options_)["optionalColumns"].items();
  for (std::size_t at = 0; at < given.size(); ++at) {
    const std::string_view key = given[at].heading;
    const bool is_made = (*options_)["computed"].has(key) ||
                         (key == table::kInputFileField && (*options_)["includeInputFile"].boolean()) ||
                         std::ranges::any_of(optional, [&](const Value& heading) { return heading.text() == key; });
    if (!is_made || used[at] != 0) continue;
    used[at] = 1;
    overrides_.push_back(given[at]);
  }
}

void XmlTable::begin_file() {
  has_begun_in_this_file_ = has_ended_ = false;
  rows_before_file_ = rows_written_;
  if (!has_stages_) {
    if (sink_) return;
    table::Shape shape{.types = std::vector<table::RecordType>(1), .has_headings = true};
    table::RecordType& type = shape.types.front();
    for (const std::string& heading : pass_->headings(number_))
      type.fields.push_back({.name = heading, .heading = heading, .column = type.fields.size()});
    type.imported = type.width = type.fields.size();
    return begin_sink(shape);
  }
  table::Settings settings = read_table_settings(*options_, *ports_);
  // The options of that name are for the output. XML writes numbers with a point, unless an override says otherwise.
  settings.spelling = {.decimal_mark = reads_numbers_ ? '.' : '\0'};
  settings.overrides = overrides_;
  settings.includes_place = destination_.format == TableFormat::placed_objects;
  settings.needs_doubles = destination_.format >= TableFormat::json_lines;
  if (sink_ && std::exchange(settings.detects_types, false)) keep_detected_types(settings.overrides);
  reader_.reset();
  reader_ = open_table(*options_, *ports_, std::move(settings),
                       std::make_unique<flatten::TableRows>(*pass_, number_, ports_->diagnostics()));
}

/// Later files get the types that the first one gave.
[[gnu::cold]] void XmlTable::keep_detected_types(std::vector<table::FieldSettings>& overrides) const {
  for (const table::Field& field : shape_.types.front().fields) {
    if (!field.is_detected) continue;
    const auto given = std::ranges::find(overrides, field.heading, &table::FieldSettings::heading);
    table::FieldSettings& kept = given == overrides.end() ? overrides.emplace_back(field.heading) : *given;
    kept.type = field.type;
    kept.spelling = field.spelling;
  }
}

void XmlTable::undo_file() {
  flush();
  rows_written_ = rows_before_file_;
  if (has_begun_in_this_file_) sink_.reset();
}

[[gnu::cold]] void XmlTable::begin_sink(const table::Shape& shape) {
  Buffer& out = *destination_.out;
  const TableFormat format = destination_.format;
  if (format == TableFormat::csv)
    sink_ = std::make_unique<csv::Writer>(out, csv_writer_settings(*options_), ports_->report.counts);
  if (format == TableFormat::row_frames) sink_ = std::make_unique<objects::RowFrameSink>(out);
  if (format == TableFormat::json_lines) sink_ = std::make_unique<objects::JsonLinesWriter>(out, ports_->limits);
  if (format >= TableFormat::objects) sink_ = std::make_unique<objects::FrameWriter>(out, ports_->limits);
  if (format == TableFormat::row_frames && !destination_.name.empty())
    objects::write_table_frame(out, destination_.name);
  has_begun_in_this_file_ = true;
  shape_ = shape;
  sink_->begin(shape_);
}

Next XmlTable::write() {
  const Next next = has_stages_ ? write_through_stages() : write_directly();
  has_ended_ = next == Next::end;
  if (has_ended_) sink_->finish();
  return next;
}

Next XmlTable::write_directly() {
  table::Row row;
  while (!is_full()) {
    const table::Read read = pass_->peek();
    if (read != table::Read::row) return read == table::Read::end ? Next::end : Next::need_input;
    if (pass_->table() != number_) return Next::dropped;
    pass_->take(row);
    sink_->write({.values = row.cells, .filled = row.cells.size(), .most_bytes = row.most_bytes, .row = &row});
    ++rows_written_;
  }
  return Next::paused;
}

Next XmlTable::write_through_stages() {
  while ((!sink_ || sink_->catch_up()) && !is_full()) {
    const Next next = reader_->next();
    if (next == Next::record) {
      sink_->write(reader_->record());
      ++rows_written_;
    } else if (next == Next::shape) {
      if (!sink_) begin_sink(reader_->shape());
    } else {
      return next == Next::paused && !is_full() ? Next::dropped : next;
    }
  }
  return Next::paused;
}

}  // namespace rowtree
