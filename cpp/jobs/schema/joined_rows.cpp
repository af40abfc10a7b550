#include "jobs/schema/joined_rows.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "pipeline/formats.h"
#include "pipeline/names.h"

namespace rowtree {

JoinedRows::JoinedRows(const Value& options, Ports& ports, table::Settings& settings)
    : options_(&options), ports_(&ports), layout_(settings), unlisted_{&ports.input} {
  for (const Value& name : options["appended"].items()) unlisted_.push_back(ports.other_input(name.text()));
  std::ranges::reverse(unlisted_);

  layout_.fields.reset();
  layout_.overrides.clear();
  layout_.match_by = table::MatchBy::heading;
  layout_.detects_types = layout_.includes_line = layout_.samples_text = false;
  // Such a row is handed on as malformed, so that its document can be rejected with it.
  if (layout_.on_invalid_row != OnInvalidRow::error) layout_.on_invalid_row = OnInvalidRow::drop;
  // Sampled rows are then read again and not held, so the current row is always of the current file.
  settings.sample_rows = table::Settings::kAllRows;
  // A blank in a file's first row does not repeat the last value of the file before it.
  settings.fill_down.clear();
  settings.input_file.reset();
  settings.appends_tables = false;
  settings.footer_rows = settings.data_start_line = 0;
  settings.data_end_line = UINT64_MAX;
  settings.has_typed_cells = true;
  ports.current = &label_;
}

Status JoinedRows::list_lanes() {
  for (; !unlisted_.empty(); unlisted_.pop_back()) {
    Input& input = *(ports_->current = unlisted_.back());
    const auto list = (*options_)["sheet"].text() == "all" ? input_format(input.source()).list_tables : nullptr;
    if (list == nullptr) sheets_.emplace_back();
    const Status listed =
        list == nullptr ? Status::end : list({*options_, *ports_, input, ports_->diagnostics()}, sheets_);
    if (listed != Status::end) return listed;
    for (std::string& sheet : std::exchange(sheets_, {})) lanes_.push_back({&input, std::move(sheet)});
  }
  return Status::end;
}

Status JoinedRows::read_header(Lane& lane) {
  const Source& source = (ports_->current = lane.input)->source();
  if (!lane.reader) {
    table::Settings settings = layout_;
    if (settings.input_file) settings.input_file = concat({source.origin, lane.sheet.empty() ? "" : "/", lane.sheet});
    const Diagnostics diagnostics = ports_->diagnostics();
    lane.reader = std::make_unique<table::Reader>(
        input_format(source).open_rows({*options_, *ports_, *lane.input, diagnostics, lane.sheet}), std::move(settings),
        table::RowStages(), ports_->budget, diagnostics);
  }
  return lane.reader->next();
}

/// A column that only some files have is blank in the others. One that takes another's place may be that one, misspelt.
void JoinedRows::match_columns(Lane& lane) {
  const table::RecordType& type = lane.reader->shape().types.front();
  const table::NameIndex known(headings_);
  const std::size_t earlier = headings_.size();
  for (const table::Field& field : std::span(type.fields).first(type.imported)) {
    const std::size_t column = known.find(field.name);
    const bool is_new = column == table::kNone || std::ranges::count(lane.columns, column) > 0;
    lane.columns.push_back(is_new ? headings_.size() : column);
    if (is_new) headings_.push_back(field.name);
  }
  for (std::size_t column = 0; column < earlier && headings_.size() > earlier; ++column) {
    if (std::ranges::count(lane.columns, column) > 0) continue;
    name(lane);
    ports_->diagnostics().warn(
        "GENERATE_COLUMNS_DIFFER", 0,
        {"it has the column ", excerpt(headings_[earlier]), " and lacks ", excerpt(headings_[column]),
         ", unlike an earlier table; if they are the same, rename it"});
    return;
  }
}

void JoinedRows::name(const Lane& lane) {
  ports_->current = &label_;
  if (std::exchange(named_, &lane) == &lane) return;
  label_.restart({.file = concat({lane.input->source().file, lane.sheet.empty() ? "" : "/", lane.sheet})});
}

Status JoinedRows::next() {
  if (const Status listed = list_lanes(); listed != Status::end) return listed;
  for (; headers_read_ < lanes_.size(); ++headers_read_) {
    if (const Status read = read_header(lanes_[headers_read_]); read != Status::shape) return read;
    match_columns(lanes_[headers_read_]);
  }
  for (; current_ < lanes_.size(); ++current_) {
    Lane& lane = lanes_[current_];
    ports_->current = lane.input;
    if (std::exchange(lane.must_restart, false)) {
      lane.reader->restart();
      // The caller has rewound the main input, and the sheets of a workbook need nothing of their file.
      if (lane.input != &ports_->input && lane.sheet.empty()) return Status::rewind;
    }
    const Status read = lane.reader->next();
    if (read == Status::end) continue;
    if (read != Status::row && read != Status::dropped) return read;
    // The reader of the joined table counts it again.
    --ports_->report.counts.rows_read;
    if (read == Status::dropped) --ports_->report.counts.rows_rejected;
    name(lane);
    arrange(lane, read == Status::row);
    return Status::row;
  }
  ports_->current = &label_;
  if (lanes_.size() > 1 && std::exchange(named_, nullptr) != nullptr) label_.restart({.file = "the inputs"});
  return Status::end;
}

void JoinedRows::arrange(const Lane& lane, bool is_valid) {
  const table::Record& record = lane.reader->record();
  const table::Row& own = *record.row;
  const std::vector<table::Field>& fields = lane.reader->shape().types.front().fields;
  cells_.assign(std::max<std::size_t>(headings_.size(), 1), {});
  types_.assign(cells_.size(), table::CellType::unknown);
  percentages_.clear();
  for (std::size_t at = 0; at < lane.columns.size(); ++at) {
    const std::size_t column = lane.columns[at];
    if (at < record.filled) cells_[column] = record.values[at];
    if (fields[at].column < own.cells.size()) cells_[column] = own.cells[fields[at].column];
    types_[column] = own.type_at(fields[at].column);
    if (std::ranges::count(own.percentages, fields[at].column) > 0)
      percentages_.insert(std::ranges::upper_bound(percentages_, column), static_cast<std::uint32_t>(column));
  }
  current() = {.cells = cells_,
               .types = types_,
               .text = own.text,
               .most_bytes = std::max(record.most_bytes, own.most_bytes),
               .line = own.line,
               .byte_offset = own.byte_offset,
               .malformed_cell = is_valid ? 0U : 1U,
               .percentages = percentages_};
}

Fault JoinedRows::describe_malformed(const table::Row& /*row*/) const {
  return {.code = "CSV_ROW_WIDTH", .cause = "the row cannot be read into the columns of its file"};
}

void JoinedRows::restart() {
  for (Lane& lane : lanes_) lane.must_restart = true;
  current_ = 0;
  ports_->current = &ports_->input;
}

}  // namespace rowtree
