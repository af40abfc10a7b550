#include "to_xml/records/element_plan.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/utf8.h"
#include "xml/names.h"
#include "xml/root_namespaces.h"

namespace rowtree::records {
namespace {

/// The writer recurses.
constexpr std::size_t kDeepestPath = 1'000;

}  // namespace

ElementPlanner::ElementPlanner(Context& context) : context_(&context) {
  xml::check_root_namespaces(context.options["namespaces"]);
  const Value& columns = context.options["columns"];
  for (std::size_t i = 0; i < columns.items().size(); ++i) {
    const Value& item = columns.items()[i];
    if (columns.kind() == Value::Kind::object) {
      add_column(columns.keys()[i], item.text());
    } else {
      add_column(item["heading"].text(), item["path"].text());
    }
  }
}

void ElementPlanner::add_column(std::string_view heading, std::string_view path_text) {
  // xmlToCsv reports this for the column of its records' names.
  const bool is_record_name = path_text == "name()";
  path::ColumnPath path = path::parse_column_path(is_record_name ? "." : path_text, "columns");
  if (is_record_name || path.leaves_record()) {
    context_->report.warn("CSV_COLUMN_NOT_PLACED", 0,
                          {"the path ", excerpt(path_text), " of `columns` is not inside the record, so ",
                           excerpt(heading), " is written as an element of each record"});
    return;
  }
  const std::size_t deepest = std::min(context_->limits.max_depth, kDeepestPath);
  if (path.steps.size() > deepest) {
    fail("LIMIT_DEPTH", {}, {"the path ", excerpt(path_text), " is deeper than `maxDepth` or ", kDeepestPath});
  }
  for (const path::Step& step : path.steps) {
    check_name(step.qualified(), "columns");
    if (step.is_attribute && step.qualified() == "xmlns") {
      fail("OPTION_BAD_PATH", {}, {"`columns` cannot write xmlns; `namespaces` declares namespaces"});
    }
  }
  columns_.push_back({.heading = heading, .path = std::move(path)});
}

bool ElementPlanner::is_bound(std::string_view prefix) const {
  return prefix == "xml" || context_->options["namespaces"].has(prefix);
}

void ElementPlanner::check_name(std::string_view name, std::string_view option) const {
  if (!xml::is_qname(name)) fail("OPTION_INVALID", {}, {excerpt(name), " in `", option, "` is not an XML name"});
  const std::size_t colon = name.find(':');
  if (colon == std::string_view::npos || is_bound(name.substr(0, colon))) return;
  fail("OPTION_INVALID", {}, {"`namespaces` does not bind the prefix of ", excerpt(name), " in `", option, "`"});
}

std::string ElementPlanner::valid_name(std::string_view text) const {
  if (xml::is_ncname(text) || (xml::is_qname(text) && is_bound(text.substr(0, text.find(':')))))
    return std::string(text);
  Buffer name;
  bool has_gap = false;
  for (const char* at = text.data(); at < text.data() + text.size();) {
    const char32_t character = utf8::decode(at);
    // Many parsers still refuse symbols such as € in a name.
    const bool is_kept =
        xml::is_name_character(character) && (character < 0x2000 || (character >= 0x3040 && character < 0xD800));
    if (is_kept && (name.empty() ? !xml::is_name_start(character) : has_gap)) name.push('_');
    if (is_kept) utf8::append(name, character);
    has_gap = !is_kept;
  }
  return name.empty() ? "_" : std::string(name.view());
}

std::uint32_t ElementPlanner::child_of(std::uint32_t parent, const path::Step& step) {
  // Two prefixes for one namespace must not give an element the same attribute twice.
  const std::string_view uri = context_->options["namespaces"][step.prefix].text(step.prefix);
  const std::string key = concat(
      {parent, step.is_attribute ? "@" : "/", step.local, " ", step.is_attribute && step.prefix.empty() ? "" : uri});
  const auto node_at = [&](std::uint32_t index) -> std::uint32_t& { return nodes_by_step_[concat({index, " ", key})]; };
  const std::uint32_t wanted = std::max(step.index, 1U);
  std::uint32_t& count = node_at(0);
  for (; count < wanted; ++count) {
    if (nodes_.size() > 4 * std::uint64_t{context_->limits.max_columns}) {
      fail("LIMIT_COLUMNS", {}, {"the paths of `columns` make more elements than four times `maxColumns`"});
    }
    const auto node = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back({.name = step.qualified(),
                      .is_attribute = step.is_attribute,
                      .parent = parent,
                      .namesake_before = count == 0 ? 0 : node_at(count)});
    Node& above = nodes_[parent];
    (above.last_child == 0 ? above.first_child : nodes_[above.last_child].next_sibling) = node;
    above.last_child = node_at(count + 1) = node;
  }
  return node_at(wanted);
}

void ElementPlanner::place(const table::RecordType& type, std::size_t field, const path::ColumnPath& path) {
  std::uint32_t node = 0;
  for (const path::Step& step : path.steps) node = child_of(node, step);
  const std::size_t other = std::exchange(nodes_[node].field, field);
  if (other != table::kNone) {
    fail("OPTION_BAD_PATH", {},
         {"`columns` puts ", excerpt(type.fields[other].name), " and ", excerpt(type.fields[field].name), " both at ",
          excerpt(path.text()), "; tag[1] and tag[2] tell two elements apart"});
  }
  placed_.push(Value::object({{"heading", type.fields[field].name}, {"path", path.text()}}));
}

std::vector<Node> ElementPlanner::plan(const table::RecordType& type, std::span<const std::string> taken) {
  nodes_ = std::vector<Node>(1);
  nodes_by_step_.clear();
  std::vector<std::string> written;
  written.reserve(type.imported);
  for (std::size_t i = 0; i < type.imported; ++i) written.push_back(type.fields[i].name);
  const table::NameIndex fields(written);

  // A field's own name yields to the names that `columns` and child records use.
  std::vector<std::string> names(taken.begin(), taken.end());
  std::string is_listed(type.imported, 0);
  for (Column& column : columns_) {
    const std::size_t field = fields.find(column.heading);
    if (field == table::kNone) continue;
    column.is_used = true;
    is_listed[field] = 1;
    const std::span<const path::Step> steps = column.path.steps;
    if (!steps.empty() && !steps.front().is_attribute) names.push_back(steps.front().qualified());
  }
  const std::size_t reserved = names.size();
  written = names;
  for (std::size_t i = 0; i < type.imported; ++i) {
    if (is_listed[i] != 0) continue;
    written.push_back(type.fields[i].name);
    names.push_back(valid_name(written.back()));
  }
  table::make_distinct(names, written, reserved);

  // Listed fields take each other's places in the order of `columns`; the others stay where they are.
  auto column = columns_.begin();
  const auto place_next_listed = [&] {
    for (; column != columns_.end(); ++column) {
      if (const std::size_t field = fields.find(column->heading); field != table::kNone) {
        place(type, field, column++->path);
        return;
      }
    }
  };
  for (std::size_t i = 0, name = reserved; i < type.imported; ++i) {
    if (is_listed[i] != 0) {
      place_next_listed();
      continue;
    }
    const std::size_t colon = names[name].find(':');
    path::ColumnPath path;
    path.steps.push_back({.prefix = colon == std::string::npos ? "" : names[name].substr(0, colon),
                          .local = names[name].substr(colon + 1)});
    place(type, i, path);
    ++name;
  }
  while (column != columns_.end()) place_next_listed();
  return std::move(nodes_);
}

void ElementPlanner::check_columns() const {
  const auto unused = std::ranges::find(columns_, false, &Column::is_used);
  if (unused == columns_.end() || placed_.items().empty()) return;
  fail("CSV_MISSING_COLUMN", {}, {"no field is named ", excerpt(unused->heading), ", which `columns` places"});
}

}  // namespace rowtree::records
