// Speed: warm
#include "from_xml/flatten/flattener.h"

#include <string>

namespace rowtree::flatten {

[[gnu::cold]] Flattener::Flattener(const Layout& layout, const select::Prefixes& prefixes, select::Document& document,
                                   Budget& budget)
    : layout_(&layout),
      document_(&document),
      record_(prefixes, document.namespaces()),
      rows_(layout, record_, document.reader()),
      outer_(layout.columns.all(), prefixes, document.reader(), layout.columns.limits(), budget),
      most_bytes_(layout.columns.limits().max_record_bytes) {
  for (Id column = 0; column < layout.columns.all().size(); ++column) {
    if (layout.columns.all()[column].is_record_name) name_columns_.push_back(column);
  }
}

[[gnu::noinline]] void Flattener::take_outside(xml::Event event) {
  xml::Reader& reader = document_->reader();
  if (event == xml::Event::text) {
    if (!outer_.add_text() && layout_->is_record_detected) left_out_.add_text(reader);
    return;
  }
  left_out_.pass_tag();
  if (event == xml::Event::end) return outer_.end_element();
  outer_.start_element();
  for (const xml::Attribute& attribute : reader.attributes()) {
    if (!outer_.add_attribute(attribute) && layout_->is_record_detected) left_out_.add_attribute(reader, attribute);
  }
}

void Flattener::begin_record() {
  const xml::Reader& reader = document_->reader();
  has_records_ = true;
  record_depth_ = reader.depth();
  left_out_.pass_tag();
  if (!outer_.empty()) outer_.begin_record(rows_.cells());
  if (!name_columns_.empty()) {
    record_name_.clear();
    record_name_.append(reader.name().local());
    for (const Id column : name_columns_) rows_.cells()[column] = record_name_.view();
  }
  record_.begin(reader);
  if (record_.bytes() > most_bytes_) refuse_size();
}

inline bool Flattener::take(xml::Event event, xml::Reader& reader) {
  if (event == xml::Event::text) {
    if (!record_.add_text(reader)) return false;
  } else if (event == xml::Event::start) {
    record_.start_element(reader);
  } else {
    if (!record_.end_element()) return false;
    record_depth_ = 0;
    rows_.begin();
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

void Flattener::refuse_size() {
  fail("LIMIT_RECORD_BYTES", document_->reader().open_position(record_depth_ - 1),
       {"the record holds more than ", most_bytes_, " bytes"},
       {Remedy("maxRecordBytes", "raises the limit"), Remedy("nodePath", "chooses a smaller record")});
}

[[gnu::cold]] void Flattener::warn(const select::SeenPaths& seen, Diagnostics diagnostics) const {
  if (!has_records_) return;
  const std::span<const Column> columns = layout_->columns.all();
  left_out_.warn(diagnostics, layout_->record_paths.front().text);
  const auto warn_unmatched = [&](Pieces start) {
    const std::string list = seen.list_in_records();
    std::vector<Remedy> remedies;
    if (list.contains('{')) remedies.emplace_back("namespaces", "binds a prefix to the URI of a {uri}name");
    diagnostics.warn("XML_PATH_UNMATCHED", 0, {concat(start), " matched nothing; paths seen in the records: ", list},
                     remedies);
  };
  if (rows_.explodes_nothing()) warn_unmatched({"no record is exploded: ", excerpt(layout_->explode.text())});
  for (const Id column : rows_.unmatched_columns()) {
    warn_unmatched(
        {"the column ", excerpt(columns[column].heading), " is blank: ", excerpt(columns[column].path.text())});
  }
  for (Id column = 0; column < columns.size(); ++column) {
    if (!columns[column].path.leaves_record()) continue;
    const std::string start = concat({"the column ", excerpt(columns[column].heading)});
    if (outer_.comes_too_late(column)) {
      diagnostics.warn(
          "XML_CONTEXT_LATE", 0, {start, " is blank in some rows: a record gets only the values that come before it"},
          {Remedy("nodePath", "chooses a record further up"), Remedy("explode", "then gives the same rows")});
    } else if (!outer_.use_of(column).was_given) {
      diagnostics.warn("XML_PATH_UNMATCHED", 0,
                       {start, " is blank: ", excerpt(columns[column].path.text()),
                        " matched nothing before a record; paths seen: ", seen.list()});
    }
    if (outer_.use_of(column).has_replaced) {
      diagnostics.warn("XML_CONTEXT_REPLACED", 0, {start, " has only the last of several values before a record"},
                       {Remedy("columns", "picks another by a position, such as [1]")});
    }
  }
  rows_.warn(diagnostics);
}

}  // namespace rowtree::flatten
