#include "to_xml/records/element_plan.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "formats/xml/names.h"

namespace rowtree::records {
namespace {

/// The writer recurses.
constexpr std::size_t kDeepestPath = 1'000;

[[noreturn]] void fail_columns(const char* code, Pieces cause, Remedies remedies = {}, const char* option = "columns") {
  Error error = make_error(code, {}, cause, remedies);
  error.subject = option;
  throw std::move(error);
}

}  // namespace

ElementPlanner::ElementPlanner(const Settings& settings, const Limits& limits, Diagnostics diagnostics)
    : settings_(&settings), limits_(&limits) {
  for (const Placement& placement : settings.columns) add_column(placement, diagnostics);
  for (const std::string_view text : settings.cdata) {
    cdata_.push_back({.heading = text, .path = select::parse_column_path(text, "cdata")});
    if (cdata_.back().path.is_attribute())
      fail_option("cdata", {"has ", excerpt(text), ", but an attribute cannot be CDATA"});
  }
  check_name(settings.root_name, "rootName");
  if (settings.record_name) check_name(*settings.record_name, "recordName");
}

void ElementPlanner::add_column(const Placement& placement, Diagnostics diagnostics) {
  // xmlToCsv reports this for the column of its records' names.
  const bool is_record_name = placement.path == "name()";
  select::ColumnPath path = select::parse_column_path(is_record_name ? "." : placement.path, "columns");
  if (is_record_name || path.leaves_record()) {
    diagnostics.warn("CSV_COLUMN_NOT_PLACED", 0,
                     {"the path ", excerpt(placement.path), " is not inside the record, so ",
                      excerpt(placement.heading), " is written as an element of each record"},
                     {Remedy("columns", "can give it a path inside the record")});
    return;
  }
  if (const std::size_t deepest = std::min(limits_->max_depth, kDeepestPath); path.steps.size() > deepest) {
    fail("LIMIT_DEPTH", {}, {"the path ", excerpt(placement.path), " has more than ", counted(deepest, "step")},
         {Remedy("maxDepth", concat({"raises the limit, up to ", kDeepestPath}))});
  }
  for (const select::Step& step : path.steps) {
    check_name(step.qualified(), "columns");
    if (step.is_attribute && step.qualified() == "xmlns") {
      fail_columns("OPTION_BAD_PATH", {"cannot write xmlns"}, {Remedy("namespaces", "declares namespaces")});
    }
  }
  columns_.push_back({.heading = placement.heading,
                      .record_type = placement.record_type,
                      .path = std::move(path),
                      .is_flag = placement.is_flag});
}

const std::string* ElementPlanner::uri_of(std::string_view prefix) const {
  const auto found = std::ranges::find(settings_->namespaces, prefix, &xml::Declaration::prefix);
  return found == settings_->namespaces.end() ? nullptr : &found->uri;
}

void ElementPlanner::check_name(std::string_view name, std::string_view option) const {
  if (!xml::is_qname(name)) fail_option(option, {"has ", excerpt(name), ", which is not an XML name"});
  const std::size_t colon = name.find(':');
  if (colon == std::string_view::npos || is_bound(name.substr(0, colon))) return;
  fail_option(option, {"has ", excerpt(name), ", whose prefix is not bound"}, {Remedy("namespaces", "binds prefixes")});
}

std::string ElementPlanner::valid_name(std::string_view text) const {
  if (xml::is_ncname(text) || (xml::is_qname(text) && is_bound(text.substr(0, text.find(':')))))
    return std::string(text);
  return xml::nearest_name(text);
}

std::uint32_t ElementPlanner::child_of(std::uint32_t parent, const select::Step& step) {
  // Two prefixes for one namespace must not give an element the same attribute twice.
  const std::string* const bound = uri_of(step.prefix);
  const std::string_view uri = bound == nullptr ? step.prefix : *bound;
  const std::string key = concat(
      {parent, step.is_attribute ? "@" : "/", step.local, " ", step.is_attribute && step.prefix.empty() ? "" : uri});
  const auto node_at = [&](std::uint32_t index) -> std::uint32_t& { return nodes_by_step_[concat({index, " ", key})]; };
  const std::uint32_t wanted = std::max(step.index, 1U);
  std::uint32_t& count = node_at(0);
  for (; count < wanted; ++count) {
    if (nodes_.size() > 4 * std::uint64_t{limits_->max_columns}) {
      fail_columns("LIMIT_COLUMNS", {"makes more than four elements for each column that a table may have"},
                   {Remedy("maxColumns", "raises the limit")});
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

void ElementPlanner::place(const table::RecordType& type, std::size_t field, const select::ColumnPath& path,
                           bool is_flag) {
  std::uint32_t node = 0;
  for (const select::Step& step : path.steps) node = child_of(node, step);
  const std::size_t other = std::exchange(nodes_[node].field, field);
  if (other != table::kNone) {
    fail_columns("OPTION_BAD_PATH",
                 {"puts ", excerpt(type.fields[other].name), " and ", excerpt(type.fields[field].name), " both at ",
                  excerpt(path.text()), "; tag[1] and tag[2] tell two elements apart"});
  }
  nodes_[node].is_flag = is_flag;
  mark_cdata(node, path);
  placed_.push(Value::object({{"heading", type.fields[field].name}, {"path", path.text()}}));
}

/// A step without a position stands for all positions.
void ElementPlanner::mark_cdata(std::uint32_t node, const select::ColumnPath& path) {
  const auto covers = [](const select::Step& wanted, const select::Step& step) {
    return !step.is_attribute && (wanted.is_wildcard() || wanted.qualified() == step.qualified()) &&
           (wanted.index == 0 || wanted.index == std::max(step.index, 1U));
  };
  for (Column& item : cdata_) {
    if (item.path.leaves_record() || !std::ranges::equal(item.path.steps, path.steps, covers)) continue;
    item.is_used = nodes_[node].is_cdata = true;
  }
}

void ElementPlanner::begin() {
  placed_ = Value::array();
  for (Column& column : columns_) column.is_used = false;
  for (Column& item : cdata_) item.is_used = false;
}

std::vector<Node> ElementPlanner::plan(const table::RecordType& type, std::span<const std::string> taken) {
  nodes_ = std::vector<Node>(1);
  nodes_by_step_.clear();
  std::vector<std::string> written;
  written.reserve(type.imported);
  for (std::size_t i = 0; i < type.imported; ++i) written.push_back(type.fields[i].name);
  const table::NameIndex fields(written);
  const auto field_of = [&](const Column& column) {
    return column.record_type.empty() || column.record_type == type.name ? fields.find(column.heading) : table::kNone;
  };

  // A field's own name yields to the names that `columns` and child records use.
  std::vector<std::string> names(taken.begin(), taken.end());
  std::string is_listed(type.imported, 0);
  for (Column& column : columns_) {
    const std::size_t field = field_of(column);
    if (field == table::kNone) continue;
    column.is_used = true;
    is_listed[field] = 1;
    const std::span<const select::Step> steps = column.path.steps;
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
      if (const std::size_t field = field_of(*column); field != table::kNone) {
        place(type, field, column->path, column->is_flag);
        ++column;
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
    select::ColumnPath path;
    path.steps.push_back({.prefix = colon == std::string::npos ? "" : names[name].substr(0, colon),
                          .local = names[name].substr(colon + 1)});
    place(type, i, path);
    ++name;
  }
  while (column != columns_.end()) place_next_listed();
  return std::move(nodes_);
}

Value ElementPlanner::finish() {
  if (placed_.items().empty()) return placed_;
  if (const auto unused = std::ranges::find(columns_, false, &Column::is_used); unused != columns_.end()) {
    fail_columns("CSV_MISSING_COLUMN",
                 {"places ", excerpt(unused->heading), ", but no field", unused->record_type.empty() ? "" : " of ",
                  unused->record_type, " has that name"});
  }
  if (const auto unused = std::ranges::find(cdata_, false, &Column::is_used); unused != cdata_.end()) {
    std::vector<std::string_view> paths;
    for (const Value& column : placed_.items()) paths.push_back(column["path"].text());
    fail_columns("CSV_MISSING_COLUMN",
                 {"has ", excerpt(unused->heading), ", where no field is written; their paths are ", list_some(paths)},
                 {}, "cdata");
  }
  return std::move(placed_);
}

}  // namespace rowtree::records
