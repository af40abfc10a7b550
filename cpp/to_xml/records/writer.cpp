// Speed: hot
#include "to_xml/records/writer.h"

#include <utility>

#include "base/hints.h"
#include "pipeline/names.h"
#include "to_xml/forbidden_characters.h"

namespace rowtree::records {

RecordsWriter::RecordsWriter(xml::Writer xml, Settings settings, const Limits& limits, Diagnostics diagnostics)
    : DocumentSink(xml.out()),
      xml_(std::move(xml)),
      settings_(std::move(settings)),
      diagnostics_(diagnostics),
      planner_(settings_, limits, diagnostics) {}

ROWTREE_COLD void RecordsWriter::begin(const table::Shape& shape) {
  types_ = shape.types;
  open_ = table::kNone;
  planner_.begin();
  const std::vector<std::string> names = record_names();
  std::vector<std::vector<Node>> plans(types_.size());
  for (std::size_t i = 0; i < types_.size(); ++i) {
    std::vector<std::string> child_names;
    for (const std::size_t child : types_[i].children) child_names.push_back(names[child]);
    plans[i] = planner_.plan(types_[i], child_names);
    plans[i].front().name = names[i];
  }
  Value placed = planner_.finish();
  if (types_.size() == 1 && types_.front().name.empty()) diagnostics_.publish("columns", std::move(placed));
  writers_.clear();
  for (std::size_t i = 0; i < types_.size(); ++i) {
    std::size_t depth = types_[i].depth + 1;
    for (std::size_t above = types_[i].parent; above != table::kNone; above = types_[above].parent) {
      if (plans[above].front().field != table::kNone) depth = xml::kInline;
    }
    writers_.emplace_back(xml_, backlog(), plans[i], depth, settings_.allows_empty);
  }
  open_document();
}

void RecordsWriter::write(const table::Record& record) {
  const table::RecordType& type = types_[record.type];
  if (open_ != table::kNone) close_to(type.depth);
  const std::uint64_t removed = diagnostics_.counts().characters_removed;
  const bool holds_element = writers_[record.type].open(record);
  if (type.children.empty()) {
    writers_[record.type].close(holds_element);
    open_holds_element_ = true;
  } else {
    open_ = record.type;
    open_holds_element_ = holds_element;
  }
  // The values of a long row are written later.
  if (diagnostics_.counts().characters_removed != removed || record.most_bytes > xml::kMostQuickBytes) [[unlikely]]
    report_removed(record);
}

ROWTREE_COLD void RecordsWriter::report_removed(const table::Record& record) const {
  for (std::size_t at = 0; at < record.filled; ++at) {
    const std::string& column = types_[record.type].fields[at].name;
    if (report_forbidden_character(diagnostics_, record.row->line, column, record.values[at])) return;
  }
}

void RecordsWriter::close_to(std::size_t depth) {
  for (; open_ != table::kNone && types_[open_].depth >= depth; open_ = types_[open_].parent) {
    writers_[open_].close(std::exchange(open_holds_element_, true));
  }
}

ROWTREE_COLD void RecordsWriter::open_document() {
  if (!opens_document()) return;
  xml_.xml_declaration().break_line(0).open(settings_.root_name);
  for (const auto& [prefix, uri] : settings_.namespaces) xml_.declare(prefix, uri);
  xml_.begin_content();
}

void RecordsWriter::finish() {
  open_document();
  xml_.break_line(0).close(settings_.root_name).break_line(0);
}

ROWTREE_COLD std::vector<std::string> RecordsWriter::record_names() const {
  std::vector<std::string> written;
  std::vector<std::string> names;
  for (const table::RecordType& type : types_) {
    const std::string_view own = type.name.empty() && type.depth == 0 ? "row" : std::string_view(type.name);
    written.emplace_back(type.depth > 0 ? own : settings_.record_name.value_or(own));
    names.push_back(planner_.valid_name(written.back()));
  }
  table::make_distinct(names, written);
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (types_[i].depth == 0 && settings_.record_name) names[i] = *settings_.record_name;
  }
  return names;
}

}  // namespace rowtree::records
