#include "from_xml/flatten/related_tables.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "formats/json/keys.h"
#include "from_xml/flatten/column_finder.h"

namespace rowtree::flatten {
namespace {

constexpr std::size_t kMostTables = 1000;

bool is_record(const Outline::Path& path) { return path.repeats() || path.parent == Outline::kDocument; }

std::string table_name(const Outline::Path& path) {
  if (!path.is_json()) return std::string(path.name().local());
  const std::string key = path.depth == 1 ? "rows" : json::column_name(path.name().local());
  return key.empty() ? "_" : key;
}

/// The element's name, with that of one more ancestor at a time while another table has the same.
std::vector<std::string> name_tables(const Outline& outline, const std::vector<Id>& records) {
  constexpr int kMostAncestors = 8;
  std::vector<std::string> names;
  names.reserve(records.size());
  for (const Id record : records) names.push_back(table_name(outline[record]));
  std::vector<Id> tops = records;
  // File systems and workbooks ignore case. In a mapping, "main" is the first table.
  const auto count_names = [&] {
    NameMap counts;
    counts.try_emplace("main", folded(names.front()) == "main" ? 0 : 1);
    for (const std::string& name : names) ++counts.try_emplace(folded(name), 0).first->second;
    return counts;
  };
  for (int round = 0; round < kMostAncestors; ++round) {
    const NameMap counts = count_names();
    for (std::size_t at = 0; at < names.size(); ++at) {
      if (counts.find(folded(names[at]))->second == 1 || outline[tops[at]].parent == Outline::kDocument) continue;
      tops[at] = outline[tops[at]].parent;
      names[at] = concat({table_name(outline[tops[at]]), "_", names[at]});
    }
  }
  NameMap taken;
  for (std::string& name : names) {
    const std::string stem = name;
    for (int number = 2; !taken.try_emplace(folded(name), 0).second; ++number) name = concat({stem, "_", number});
  }
  return names;
}

/// A bare step would take the element's namesakes in other namespaces too, so each step gets a prefix that no user
/// can have written.
select::ElementPath exact_path(const Outline& outline, Id record) {
  select::ElementPath path{.text = outline.path_to(record), .option = "tables"};
  for (Id id = record; id != Outline::kDocument; id = outline[id].parent) {
    const std::string prefix = concat({"#", outline[id].namespace_id});
    outline.document().bind(prefix, outline.uri_of(id));
    path.steps.push_back({.prefix = prefix, .local = std::string(outline[id].name().local())});
  }
  std::ranges::reverse(path.steps);
  return path;
}

}  // namespace

RelatedTables find_related_tables(const Outline& outline, const Layout& model, select::Prefixes& prefixes) {
  outline.check_root();
  RelatedTables tables;
  std::vector<Id> table_of(outline.size(), kNone);
  for (Id id = 1; id < outline.size(); ++id) {
    table_of[id] = is_record(outline[id]) ? static_cast<Id>(tables.records.size()) : table_of[outline[id].parent];
    if (is_record(outline[id])) tables.records.push_back(id);
  }
  if (tables.records.size() > kMostTables) {
    fail("LIMIT_TABLES", {}, {"the document would give more than ", kMostTables, " tables"},
         {Remedy("tables", "chooses some"), Remedy("ignorePaths", "leaves some out")});
  }
  tables.names = name_tables(outline, tables.records);
  for (const Id record : tables.records) {
    Layout& layout = tables.layouts.emplace_back(model);
    layout.record_paths.push_back(exact_path(outline, record));
    layout.parent_table = table_of[outline[record].parent];
    layout.columns.add({.heading = "_id", .kind = Column::Kind::id});
    if (layout.parent_table != kNone) layout.columns.add({.heading = "_parent", .kind = Column::Kind::parent_id});
    Roles roles{.of = std::vector<Role>(outline.size(), Role::taken), .keeps_namesakes_apart = true};
    for (Id id = record; id < outline.size(); ++id) {
      if (table_of[id] == table_of[record]) roles.of[id] = id == record ? Role::record : Role::in_record;
    }
    find_columns(outline, roles, Wanted::values, prefixes, layout.columns);
    for (Column& column : layout.columns.all()) {
      const bool is_taken =
          column.kind == Column::Kind::value && (column.heading == "_id" || column.heading == "_parent");
      if (is_taken) column.heading = column.path.steps.empty() ? "." : concat({"./", column.path.text()});
    }
  }
  return tables;
}

}  // namespace rowtree::flatten
