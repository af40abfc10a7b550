// Speed: warm
#include "from_xml/flatten/flattener.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/hints.h"
#include "base/text.h"
#include "formats/json/cell_type.h"
#include "formats/json/keys.h"

namespace rowtree::flatten {

namespace {

std::vector<Column> parts_of(std::span<const Column> columns) {
  std::vector<Column> parts;
  for (const Column& column : columns) parts.push_back(column);
  for (const Column& column : columns) {
    for (const select::ColumnPath& path : column.fallbacks)
      parts.push_back({.heading = column.heading, .path = path, .is_given = true, .is_optional = column.is_optional});
  }
  return parts;
}

void warn_unmatched(Pieces start, const select::ColumnPath& path, const select::SeenPaths& seen,
                    Diagnostics diagnostics) {
  const bool is_outer = path.leaves_record();
  const std::string list = is_outer ? seen.list(path.steps) : seen.list_in_records(path.steps);
  std::vector<Remedy> remedies;
  if (list.contains('{'))
    remedies.emplace_back("namespaces", "binds a prefix to the URI of a {uri}name, which *:name finds too");
  diagnostics.warn("XML_PATH_UNMATCHED", 0,
                   {concat(start), excerpt(path.text()), " matched nothing",
                    is_outer ? " before a record; paths seen: " : "; paths seen in the records: ", list},
                   remedies);
}

}  // namespace

ROWTREE_COLD Flattener::Flattener(const Layout& layout, const select::Prefixes& prefixes, select::Document& document,
                                  Budget& budget)
    : layout_(&layout),
      document_(&document),
      parts_(parts_of(layout.columns.all())),
      record_(prefixes, document.namespaces(), layout.mixed_content, layout.columns.limits()),
      rows_(layout, parts_, record_, document.reader()),
      outer_(layout, parts_, prefixes, document.reader(), budget),
      ancestors_(layout, parts_, prefixes, document, budget),
      chosen_(parts_.size() > layout.columns.all().size() ? layout.columns.all().size() : 0),
      most_bytes_(layout.columns.limits().max_record_bytes) {
  for (Id column = 0; column < parts_.size(); ++column) {
    if (parts_[column].kind == Column::Kind::record_name) name_columns_.push_back(column);
  }
}

ROWTREE_APART bool Flattener::take_outside(xml::Event event) {
  if (!outer_.empty()) {
    event == xml::Event::text    ? outer_.add_text()
    : event == xml::Event::start ? outer_.start_element()
                                 : outer_.end_element();
  }
  if (ancestors_.empty() || !ancestors_.take(event)) return false;
  for (PaddedView& cell : rows_.cells()) cell = PaddedView();
  outer_.forget_cells();
  ancestors_.fill(rows_.cells());
  rows_.begin_blank();
  return true;
}

void Flattener::set_outer_cells() {
  if (!outer_.empty()) outer_.begin_record(rows_.cells());
  if (ancestors_.empty()) return;
  ancestors_.begin_record();
  ancestors_.fill(rows_.cells());
}

void Flattener::open_record() {
  const xml::Reader& reader = document_->reader();
  has_records_ = true;
  record_depth_ = reader.depth();
  if (!name_columns_.empty()) set_name_cells();
  record_.begin(reader);
  if (record_.bytes() > most_bytes_) refuse_size();
}

void Flattener::begin_record() {
  set_outer_cells();
  open_record();
}

void Flattener::begin_nested_record(Flattener& outer) {
  outer.set_outer_cells();
  outer_text_.clear();
  for (const PaddedView cell : outer.rows_.cells()) outer_text_.append(cell);
  for (std::size_t at = 0, start = 0; at < parts_.size(); start += rows_.cells()[at++].size())
    rows_.cells()[at] = outer_text_.view().slice(start, outer.rows_.cells()[at].size());
  open_record();
}

void Flattener::absorb(const Flattener& other) {
  has_records_ = true;
  rows_.absorb(other.rows_);
}

void Flattener::repeat_record(std::span<const select::Record::Repeated> model, const xml::StencilReader& stencils) {
  if (!name_columns_.empty()) set_name_cells();
  record_.repeat(model, stencils);
}

ROWTREE_APART void Flattener::set_name_cells() {
  // After an end tag, the reader knows only the qualified name.
  const std::string_view name = document_->reader().name().qualified;
  name_.clear();
  name_.append(document_->reader().is_json() ? json::column_name(name) : name.substr(name.find(':') + 1));
  for (const Id column : name_columns_) rows_.cells()[column] = name_.view();
}

bool Flattener::next_row(table::Row& row) {
  if (!rows_.next() || parts_.empty()) return false;
  if (!chosen_.empty()) fall_back();
  row.cells = chosen_.empty() ? rows_.cells() : chosen_;
  row.most_bytes = rows_.bytes();
  row.types = document_->reader().is_json() ? json_types(row.cells) : std::span<const table::CellType>();
  return true;
}

ROWTREE_APART std::span<const table::CellType> Flattener::json_types(std::span<const PaddedView> cells) {
  types_.resize(cells.size());
  const json::Kind* const kinds = rows_.kinds().data();
  for (std::size_t at = 0; at < cells.size(); ++at) {
    // A fallback, and a value from outside the record, has no kind of its own here.
    const bool is_own =
        kinds[at] != json::Kind::none && (chosen_.empty() || cells[at].data() == rows_.cells()[at].data());
    types_[at] = is_own || cells[at].empty() ? json::cell_type(kinds[at], cells[at]) : parts_[at].outer_type;
    // Joined numbers are no number.
    if (!is_own && cells[at].contains(layout_->join_with)) types_[at] = table::CellType::text;
  }
  return types_;
}

ROWTREE_APART void Flattener::fall_back() {
  // Joined blanks are no value either.
  const auto is_blank = [this](PaddedView cell) {
    const bool is_joined = cell.contains(layout_->join_with);
    return std::ranges::all_of(cell, [&](char byte) {
      return is_space(byte) || layout_->join_with.contains(byte) || (is_joined && (byte == '[' || byte == ']'));
    });
  };
  std::size_t part = chosen_.size();
  for (std::size_t column = 0; column < chosen_.size(); ++column) {
    chosen_[column] = rows_.cells()[column];
    for (const std::size_t end = part + parts_[column].fallbacks.size(); part < end; ++part) {
      if (is_blank(chosen_[column]) && !is_blank(rows_.cells()[part])) chosen_[column] = rows_.cells()[part];
    }
  }
}

inline bool Flattener::take(xml::Event event, xml::Reader& reader) {
  if (event == xml::Event::text) {
    if (!record_.add_text(reader)) return false;
  } else if (event == xml::Event::start) {
    record_.start_element(reader);
  } else {
    if (!record_.end_element()) return false;
    record_depth_ = 0;
    return true;
  }
  if (record_.bytes() > most_bytes_) refuse_size();
  return false;
}

ROWTREE_APART bool Flattener::take_inside(xml::Event event) { return take(event, document_->reader()); }

ROWTREE_APART xml::Event Flattener::read_record(select::Matcher* records) {
  select::Document& document = *document_;
  for (;;) {
    const xml::Event event = document.next_inline();
    if (event > xml::Event::text || take(event, document.reader())) return event;
    if (records == nullptr || event == xml::Event::text) continue;
    if (event == xml::Event::end) {
      records->leave();
    } else if (!records->enter(document.reader()).empty()) {
      return event;
    }
  }
}

void Flattener::restart() {
  record_depth_ = 0;
  outer_.restart();
  ancestors_.restart();
}

ROWTREE_APART void Flattener::refuse_size() {
  fail("LIMIT_RECORD_BYTES", document_->reader().open_position(record_depth_ - 1),
       {"the record holds more than ", most_bytes_, " bytes"},
       {Remedy("maxRecordBytes", "raises the limit"), Remedy("nodePath", "chooses a smaller record")});
}

ROWTREE_COLD bool Flattener::has_unmatched_paths() const {
  const std::vector<std::uint8_t> matches = rows_.matches();
  for (Id part = 0; part < parts_.size(); ++part) {
    if (parts_[part].is_given && parts_[part].kind == Column::Kind::value && !parts_[part].path.leaves_record() &&
        matches[part] == 0)
      return true;
  }
  return rows_.explodes_nothing();
}

ROWTREE_COLD void Flattener::warn(const select::SeenPaths& seen, Diagnostics diagnostics) const {
  if (!has_records_) return;
  if (rows_.explodes_nothing() && std::ranges::none_of(parts_, &Column::is_optional)) {
    const std::vector<std::vector<select::Step>> near = seen.respell(layout_->explode.steps, true);
    if (near.empty() || near.front().back().is_attribute) {
      warn_unmatched({"no record is exploded: "}, layout_->explode, seen, diagnostics);
    } else {
      const std::string path = select::ColumnPath{.steps = near.front()}.text();
      diagnostics.warn(
          "XML_PATH_MISSPELLED", 0,
          {"the path ", excerpt(layout_->explode.text()), " matched nothing, but the records have ", excerpt(path)},
          {Remedy("explode", path, "names that")});
    }
  }
  const std::vector<std::uint8_t> matches = rows_.matches();
  const auto has_matched = [&](Id part) {
    return matches[part] != 0 || outer_.use_of(part).was_given || ancestors_.has_matched(part);
  };
  const auto count = static_cast<Id>(layout_->columns.all().size());
  for (Id column = 0, part = count; column < count; ++column) {
    const Id first = std::exchange(part, part + parts_[column].fallbacks.size());
    bool has_any = has_matched(column) || parts_[column].is_optional || parts_[column].kind != Column::Kind::value;
    // The columns of a saved config need not all be in each file.
    has_any |= layout_->checks_other_values();
    for (Id at = first; at < part; ++at) has_any |= has_matched(at);
    warn_of_column(column, has_any, seen, diagnostics);
    for (Id at = first; at < part; ++at) warn_of_column(at, has_any, seen, diagnostics);
  }
  rows_.warn(diagnostics);
}

ROWTREE_COLD void Flattener::warn_of_column(Id column, bool has_matched, const select::SeenPaths& seen,
                                            Diagnostics diagnostics) const {
  const Column& part = parts_[column];
  const std::string start = concat({"the column ", excerpt(part.heading)});
  const bool has_conditions =
      std::ranges::any_of(part.path.steps, [](const select::Step& step) { return !step.conditions.empty(); });
  if (outer_.comes_too_late(column)) {
    std::vector<Remedy> remedies;
    if (!has_conditions)
      remedies.emplace_back("outsideValues", true, "reads ahead for them, and adds all values outside the records");
    remedies.emplace_back("nodePath", "chooses a record further up");
    remedies.emplace_back("explode", "then gives the same rows");
    diagnostics.warn("XML_CONTEXT_LATE", 0, {start, " is blank in rows whose value comes after their record"},
                     remedies);
  } else if (!has_matched && (part.is_given || part.context_steps > 0) &&
             !warn_of_misspelling(column, seen, diagnostics)) {
    warn_unmatched({start, " is blank: "}, part.path, seen, diagnostics);
  }
  if (outer_.was_mixed_late(column)) select::warn_of_late_mixing(start, 0, diagnostics);
  if (!outer_.use_of(column).has_replaced) return;
  std::vector<Remedy> remedies;
  if (!has_conditions)
    remedies.emplace_back("outsideValues", true, "keeps them all, and adds all values outside the records");
  remedies.emplace_back("columns", "picks one by a condition, or by a position such as [1]");
  diagnostics.warn("XML_CONTEXT_REPLACED", 0, {start, " has only the last of several values before a record"},
                   remedies);
}

ROWTREE_COLD bool Flattener::warn_of_misspelling(Id column, const select::SeenPaths& seen,
                                                 Diagnostics diagnostics) const {
  const std::span<const Column> columns = layout_->columns.all();
  if (column >= columns.size() || !columns[column].is_given) return false;
  select::ColumnPath path = columns[column].path;
  for (std::vector<select::Step>& steps : seen.respell(columns[column].path.steps, !path.leaves_record())) {
    path.steps = std::move(steps);
    const std::string text = path.text();
    if (std::ranges::any_of(parts_, [&](const Column& other) { return other.path.text() == text; })) continue;
    Columns fixed(layout_->columns.limits());
    Value optional = Value::array();
    for (Id at = 0; at < columns.size(); ++at) {
      Column copy = columns[at];
      if (copy.is_optional || at == column) optional.push(copy.heading);
      if (at == column && copy.heading == copy.path.text()) copy.heading = text.substr(text.starts_with('@') ? 1 : 0);
      if (at == column) copy.path = path;
      if (copy.is_given) fixed.add(std::move(copy));
    }
    diagnostics.warn("XML_PATH_MISSPELLED", 0,
                     {"the column ", excerpt(columns[column].heading), " is blank: ",
                      excerpt(columns[column].path.text()), " matched nothing, but the document has ", excerpt(text)},
                     {Remedy("columns", fixed.described(), "takes that"),
                      Remedy("optionalColumns", optional, "lets the column be blank")});
    return true;
  }
  return false;
}

}  // namespace rowtree::flatten
