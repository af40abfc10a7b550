// Speed: warm
#include "from_xml/flatten/flattener.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/text.h"

namespace rowtree::flatten {

namespace {

std::vector<Column> parts_of(std::span<const Column> columns) {
  std::vector<Column> parts;
  for (const Column& column : columns) parts.push_back(column);
  for (const Column& column : columns) {
    for (const select::ColumnPath& path : column.fallbacks)
      parts.push_back({.heading = column.heading, .path = path, .is_given = true});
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

[[gnu::cold]] Flattener::Flattener(const Layout& layout, const select::Prefixes& prefixes, select::Document& document,
                                   Budget& budget)
    : layout_(&layout),
      document_(&document),
      parts_(parts_of(layout.columns.all())),
      record_(prefixes, document.namespaces()),
      rows_(layout, parts_, record_, document.reader()),
      outer_(parts_, prefixes, document.reader(), layout.columns.limits(), budget),
      chosen_(parts_.size() > layout.columns.all().size() ? layout.columns.all().size() : 0),
      most_bytes_(layout.columns.limits().max_record_bytes) {
  for (Id column = 0; column < parts_.size(); ++column) {
    if (parts_[column].kind == Column::Kind::value) continue;
    made_columns_.push_back(column);
    made_texts_.emplace_back();
  }
}

[[gnu::noinline]] void Flattener::take_outside(xml::Event event) {
  if (event == xml::Event::text) {
    outer_.add_text();
  } else {
    event == xml::Event::start ? outer_.start_element() : outer_.end_element();
  }
}

void Flattener::begin_record(std::uint64_t id, std::uint64_t parent_id) {
  const xml::Reader& reader = document_->reader();
  has_records_ = true;
  record_depth_ = reader.depth();
  if (!outer_.empty()) outer_.begin_record(rows_.cells());
  parent_id_ = parent_id;
  if (!made_columns_.empty()) set_made_cells(id);
  record_.begin(reader);
  if (record_.bytes() > most_bytes_) refuse_size();
}

void Flattener::repeat_record(std::uint64_t id, std::span<const select::Record::Repeated> model,
                              const xml::StencilReader& stencils) {
  if (!made_columns_.empty()) set_made_cells(id);
  record_.repeat(model, stencils);
}

[[gnu::noinline]] void Flattener::set_made_cells(std::uint64_t id) {
  for (std::size_t at = 0; at < made_columns_.size(); ++at) {
    const Column::Kind kind = parts_[made_columns_[at]].kind;
    Buffer& text = made_texts_[at];
    text.clear();
    if (kind == Column::Kind::record_name) {
      // After an end tag, the reader knows only the qualified name.
      const std::string_view name = document_->reader().name().qualified;
      text.append(name.substr(name.find(':') + 1));
    } else {
      text.append_number(kind == Column::Kind::id ? id : parent_id_);
    }
    rows_.cells()[made_columns_[at]] = text.view();
  }
}

bool Flattener::next_row(table::Row& row) {
  if (!rows_.next() || parts_.empty()) return false;
  if (!chosen_.empty()) fall_back();
  row.cells = chosen_.empty() ? rows_.cells() : chosen_;
  row.most_bytes = rows_.bytes();
  return true;
}

[[gnu::noinline]] void Flattener::fall_back() {
  // Joined blanks are no value either.
  const auto is_blank = [this](PaddedView cell) {
    return std::ranges::all_of(cell, [this](char byte) { return is_space(byte) || layout_->join_with.contains(byte); });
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

[[gnu::noinline]] bool Flattener::take_inside(xml::Event event) { return take(event, document_->reader()); }

[[gnu::noinline]] xml::Event Flattener::read_record() {
  select::Document& document = *document_;
  for (;;) {
    const xml::Event event = document.next_inline();
    if (event > xml::Event::text || take(event, document.reader())) return event;
  }
}

void Flattener::restart() {
  record_depth_ = 0;
  outer_.restart();
}

[[gnu::noinline]] void Flattener::refuse_size() {
  fail("LIMIT_RECORD_BYTES", document_->reader().open_position(record_depth_ - 1),
       {"the record holds more than ", most_bytes_, " bytes"},
       {Remedy("maxRecordBytes", "raises the limit"), Remedy("nodePath", "chooses a smaller record")});
}

[[gnu::cold, gnu::noinline]] bool Flattener::has_unmatched_paths() const {
  const std::vector<std::uint8_t> matches = rows_.matches();
  for (Id part = 0; part < parts_.size(); ++part) {
    if (parts_[part].is_given && parts_[part].kind == Column::Kind::value && !parts_[part].path.leaves_record() &&
        matches[part] == 0)
      return true;
  }
  return rows_.explodes_nothing();
}

[[gnu::cold]] void Flattener::warn(const select::SeenPaths& seen, Diagnostics diagnostics) const {
  if (!has_records_) return;
  if (rows_.explodes_nothing() && std::ranges::none_of(parts_, &Column::is_optional))
    warn_unmatched({"no record is exploded: "}, layout_->explode, seen, diagnostics);
  const std::vector<std::uint8_t> matches = rows_.matches();
  const auto has_matched = [&](Id part) { return matches[part] != 0 || outer_.use_of(part).was_given; };
  const auto count = static_cast<Id>(layout_->columns.all().size());
  for (Id column = 0, part = count; column < count; ++column) {
    const Id first = std::exchange(part, part + parts_[column].fallbacks.size());
    bool has_any = has_matched(column) || parts_[column].is_optional || parts_[column].kind != Column::Kind::value;
    for (Id at = first; at < part; ++at) has_any |= has_matched(at);
    warn_of_column(column, has_any, seen, diagnostics);
    for (Id at = first; at < part; ++at) warn_of_column(at, has_any, seen, diagnostics);
  }
  rows_.warn(diagnostics);
}

[[gnu::cold]] void Flattener::warn_of_column(Id column, bool has_matched, const select::SeenPaths& seen,
                                             Diagnostics diagnostics) const {
  const Column& part = parts_[column];
  const std::string start = concat({"the column ", excerpt(part.heading)});
  if (outer_.comes_too_late(column)) {
    diagnostics.warn(
        "XML_CONTEXT_LATE", 0, {start, " is blank in some rows: a record gets only the values that come before it"},
        {Remedy("nodePath", "chooses a record further up"), Remedy("explode", "then gives the same rows")});
  } else if (!has_matched && (part.is_given || part.path.leaves_record())) {
    warn_unmatched({start, " is blank: "}, part.path, seen, diagnostics);
  }
  if (outer_.use_of(column).has_replaced) {
    diagnostics.warn("XML_CONTEXT_REPLACED", 0, {start, " has only the last of several values before a record"},
                     {Remedy("columns", "picks another by a condition, or by a position such as [1]")});
  }
}

}  // namespace rowtree::flatten
