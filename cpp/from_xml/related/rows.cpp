// Speed: hot
#include "from_xml/related/rows.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "base/hints.h"
#include "formats/json/cell_type.h"
#include "select/markup.h"

namespace rowtree::related {
namespace {

using table::CellType;

constexpr std::array<char, sizeof "true" + kPadding> kPaddedTrue{"true"};
constexpr PaddedView kTrue(kPaddedTrue.data(), sizeof "true" - 1);

template <class Plain>
void append_plain(Buffer& out, const Plain& plain) {
  char* const at = out.reserve(sizeof plain);
  std::memcpy(at, &plain, sizeof plain);
  out.commit(at + sizeof plain);
}

template <class Plain>
Plain take_plain(const char*& at) {
  Plain plain;
  std::memcpy(&plain, at, sizeof plain);
  at += sizeof plain;
  return plain;
}

[[noreturn]] ROWTREE_COLD void fail_changed() {
  fail("SOURCE_CHANGED", {}, {"the document changed between its two readings"});
}

[[noreturn]] ROWTREE_COLD void fail_size(xml::Reader& reader, std::size_t most_bytes) {
  fail("LIMIT_RECORD_BYTES", reader.position(), {"a row is larger than ", counted(most_bytes, "byte")},
       {Remedy("maxRecordBytes", "raises the limit")});
}

}  // namespace

ROWTREE_COLD Rows::Rows(Outline& outline, const Plan& plan, const Limits& limits)
    : outline_(&outline),
      plan_(&plan),
      most_bytes_(limits.max_record_bytes),
      tables_(plan.tables.size()),
      needs_tags_(std::ranges::any_of(plan.routes, &Route::is_xml)) {
  for (std::size_t table = 0; table < tables_.size(); ++table) {
    for (const flatten::Column& column : plan.tables[table].columns.all())
      tables_[table].headings.push_back(column.heading);
  }
  outline.set_watcher(*this);
}

ROWTREE_COLD void Rows::begin_file(Diagnostics diagnostics) {
  for (Filling& table : tables_) table.id_before_file = table.id;
  restart(diagnostics);
}

ROWTREE_COLD void Rows::restart(Diagnostics diagnostics) {
  outline_->document().restart(diagnostics);
  outline_->begin_document();
  for (Filling& table : tables_) table.id = table.id_before_file;
  open_.assign(1, {});
  run_.clear();
  complete_.clear();
  xml_depth_ = taken_ = record_count_ = 0;
  is_run_blank_ = true;
  has_row_ = is_waiting_ = is_at_end_ = false;
}

Status Rows::peek() {
  if (has_row_) return Status::row;
  if (taken_ == complete_.size()) {
    complete_.clear();
    taken_ = 0;
    if (!is_at_end_ && !std::exchange(is_waiting_, false)) {
      is_at_end_ = outline_->read();
      is_waiting_ = !is_at_end_ && !is_full() && !complete_.empty();
    }
    if (complete_.empty()) return is_at_end_ ? Status::end : Status::need_input;
  }
  unpack_row();
  return Status::row;
}

void Rows::unpack_row() {
  const char* at = complete_.data() + taken_;
  const auto head = take_plain<Head>(at);
  cells_.assign(tables_[head.table].headings.size(), {});
  // XML has no types, and a row without any takes a shorter way to its writer.
  const bool has_types = outline_->document().reader().is_json();
  types_.assign(has_types ? cells_.size() : 0, CellType::unknown);
  for (const char* const end = at + head.size; at < end;) {
    const auto cell = take_plain<Cell>(at);
    cells_[cell.column] = PaddedView(at, cell.size);
    if (has_types) types_[cell.column] = cell.type;
    at += cell.size;
  }
  taken_ = static_cast<std::size_t>(at - complete_.data());
  row_ = {.cells = cells_, .types = types_, .most_bytes = head.size, .line = head.line};
  row_table_ = head.table;
  has_row_ = true;
  ++record_count_;
}

inline const Route& Rows::route_of(Id path) const {
  if (node_of(path) >= plan_->routes.size()) fail_changed();
  return plan_->routes[node_of(path)];
}

inline void Rows::check_size(std::size_t bytes) const {
  if (bytes > most_bytes_) fail_size(outline_->document().reader(), most_bytes_);
}

void Rows::put(Id table, Id column, PaddedView text, CellType type) {
  if (column == kNone) return;
  Buffer& cells = tables_[table].cells;
  append_plain(cells, Cell{column, static_cast<std::uint32_t>(text.size()), type});
  cells.append(text);
  check_size(cells.size());
}

void Rows::put_number(Id table, Id column, std::uint64_t number) {
  digits_.clear();
  digits_.append_number(number);
  put(table, column, digits_.view());
}

void Rows::begin_node(const Route& route, Open& parent) {
  ++parent.children;
  if (route.is_record) {
    Filling& table = tables_[route.table];
    table.cells.clear();
    put_number(route.table, 0, ++table.id);
    if (const Id above = plan_->tables[route.table].parent; above != kNone)
      put_number(route.table, 1, tables_[above].id);
  }
  if (route.order != kNone) put_number(route.table, route.order, parent.children);
}

void Rows::end_record(const Route& route) {
  const Filling& table = tables_[route.table];
  append_plain(complete_, Head{table.line, route.table, static_cast<std::uint32_t>(table.cells.size())});
  complete_.append(table.cells.view());
}

void Rows::start(Id element) {
  const Route& route = route_of(element);
  if (xml_depth_ > 0) {
    ++xml_depth_;
    return;
  }
  if (!run_.empty()) end_run(open_.back());
  begin_node(route, open_.back());
  open_.push_back({.path = element, .is_filled = route.is_record});
  if (route.is_xml) xml_depth_ = 1;
}

void Rows::tag(Id element, xml::Reader& reader) {
  if (xml_depth_ > 1) {
    const bool states_default = xml_depth_ == 2 && plan_->routes[node_of(open_.back().path)].default_varies;
    select::write_start_tag(xml_, reader, states_default);
    return check_size(run_.size());
  }
  const Route& route = plan_->routes[node_of(element)];
  if (counts_lines_ && route.is_record) tables_[route.table].line = reader.position().line;
  if (reader.is_json()) open_.back().type = json::cell_type(reader.json_node().kind, reader.json_node().text);
}

void Rows::attribute(Id attribute, PaddedView value) {
  if (xml_depth_ > 1) return;
  const Route& route = route_of(attribute);
  open_.back().is_filled |= !value.empty();
  value.empty() ? put(route.table, route.marker, kTrue) : put(route.table, route.value, value);
}

void Rows::text(PaddedView text, bool is_blank) {
  is_run_blank_ &= is_blank;
  if (xml_depth_ > 0) {
    xml_.text(text);
  } else {
    run_.commit(copy_short(run_.reserve(text.size()), text));
  }
  check_size(run_.size());
}

/// Of text that has an element beside it.
void Rows::end_run(Open& parent) {
  if (const Route& route = plan_->routes[text_node_of(parent.path)]; !is_run_blank_ && route.table != kNone) {
    parent.is_filled = true;
    begin_node(route, parent);
    put(route.table, route.value, run_.view());
    if (route.is_record) end_record(route);
  }
  run_.clear();
  is_run_blank_ = true;
}

void Rows::end(Id element) {
  if (xml_depth_ > 1) {
    --xml_depth_;
    const xml::Reader& reader = outline_->document().reader();
    if (!reader.is_empty_element()) xml_.close(reader.name().qualified);
    return;
  }
  xml_depth_ = 0;
  const Route& route = plan_->routes[node_of(element)];
  Open& open = open_.back();
  if (!run_.empty() && open.children > 0) end_run(open);
  if (!run_.empty()) {
    if (route.is_xml || !route.has_elements || !is_blank_line(run_.view())) {
      put(route.table, route.value, run_.view(), open.type);
      open.is_filled = true;
    }
    run_.clear();
    is_run_blank_ = true;
  }
  if (open.type != CellType::unknown && !open.is_filled) put(route.table, route.value, {}, open.type);
  if (route.is_flag || !open.is_filled) put(route.table, route.marker, kTrue);
  if (route.is_record) end_record(route);
  const bool is_filled = open.is_filled;
  open_.pop_back();
  open_.back().is_filled |= is_filled;
}

}  // namespace rowtree::related
