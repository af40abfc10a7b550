#include "from_xml/related/plan.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "formats/json/keys.h"
#include "from_xml/flatten/column_finder.h"

namespace rowtree::related {
namespace {

using flatten::Column;
using flatten::Role;

constexpr std::size_t kMostTables = 1000;
constexpr std::string_view kText = "#text";

/// In bytes. With a number it still fits the 60 characters of a file's name (js/base/file-names.ts).
constexpr std::size_t kLongestName = 55;

/// The end is kept, where the element's own name stands.
std::string shortened(std::string_view name) {
  if (name.size() <= kLongestName) return std::string(name);
  name.remove_prefix(name.size() - kLongestName);
  while (name.size() > 1 && (static_cast<unsigned char>(name.front()) & 0xC0U) == 0x80U) name.remove_prefix(1);
  return std::string(name);
}

class Planner {
 public:
  Planner(const Outline& outline, const Survey& survey, const Limits& limits, select::Prefixes& prefixes)
      : outline_(outline), survey_(survey), limits_(limits), prefixes_(prefixes) {}

  Plan plan() {
    const Outline::Path& document = outline_[Outline::kDocument];
    const Outline::Path& root = outline_[document.first_child];
    plan_.is_reversible = !root.is_json() && root.count == 1 && root.next_sibling == kNone;
    plan_.order = order_siblings(outline_, survey_);
    plan_.routes.resize(node_of(outline_.size()));
    for (Id id = 1; id < outline_.size(); ++id) place(id);
    if (plan_.tables.size() > kMostTables) {
      fail("LIMIT_TABLES", {}, {"the document would give more than ", kMostTables, " tables"},
           {Remedy("tables", "chooses some"), Remedy("ignorePaths", "leaves some out")});
    }
    name_tables();
    for (Id table = 0; table < plan_.tables.size(); ++table) add_columns(table);
    return std::move(plan_);
  }

 private:
  void place(Id id) {
    const Outline::Path& path = outline_[id];
    const Route& above = plan_.routes[node_of(path.parent)];
    const bool is_root = path.parent == Outline::kDocument;
    if (!is_root && (above.table == kNone || (above.is_xml && !path.is_attribute))) return;
    Route& route = place(node_of(id), above.table, is_root || path.repeats());
    const Survey::Facts& facts = survey_[id];
    route.has_elements = facts.has_elements;
    route.default_varies =
        above.default_varies || std::ranges::any_of(facts.declarations, [&](const Survey::Declaration& each) {
          return each.prefix.empty() && (each.has_several_uris || each.count < facts.tag_count);
        });
    // Stray text gets cells of its own, unless the spaces between the elements would be lost with it.
    route.is_xml = facts.most_runs > 0 && (outline_.is_prose(id) || facts.has_inner_space);
    if (facts.most_runs > 0 && !route.is_xml) place(text_node_of(id), route.table, facts.most_runs > 1);
  }

  Route& place(Node node, Id table, bool is_record) {
    if (is_record) plan_.tables.push_back({.record = node, .parent = table, .columns = flatten::Columns(limits_)});
    const Id own_table = is_record ? static_cast<Id>(plan_.tables.size() - 1) : table;
    return plan_.routes[node] = {.table = own_table, .is_record = is_record};
  }

  [[nodiscard]] std::string name_of(Id id) const {
    const std::string_view local = outline_[id].name().local();
    if (!outline_[id].is_json()) return std::string(local);
    const std::string key = outline_[id].depth == 1 ? "rows" : json::column_name(local);
    return key.empty() ? "_" : key;
  }

  /// The element's name, with that of one more ancestor at a time while another table has the same.
  void name_tables() {
    constexpr int kMostAncestors = 8;
    std::vector<Id> tops;
    for (Table& table : plan_.tables) {
      table.name =
          concat({name_of(tops.emplace_back(path_of(table.record))), is_text_node(table.record) ? "_text" : ""});
    }
    for (int round = 0; round < kMostAncestors; ++round) {
      // File systems and workbooks ignore case. In a mapping, "main" is the first table.
      NameMap counts;
      counts.try_emplace("main", folded(plan_.tables.front().name) == "main" ? 0 : 1);
      for (const Table& table : plan_.tables) ++counts.try_emplace(folded(table.name), 0).first->second;
      for (std::size_t at = 0; at < tops.size(); ++at) {
        std::string& name = plan_.tables[at].name;
        if (counts.find(folded(name))->second == 1 || outline_[tops[at]].parent == Outline::kDocument) continue;
        if (name.size() >= kLongestName) continue;
        name = concat({name_of(tops[at] = outline_[tops[at]].parent), "_", name});
      }
    }
    NameMap taken;
    for (Table& table : plan_.tables) {
      const std::string stem = table.name = shortened(table.name);
      for (int number = 2; !taken.try_emplace(folded(table.name), 0).second; ++number)
        table.name = concat({stem, "_", number});
    }
  }

  /// A column for each path of the table, from which those that are needed are made.
  flatten::Columns candidates_of(Id table) {
    const Id record = path_of(plan_.tables[table].record);
    flatten::Roles roles{.of = std::vector<Role>(outline_.size(), Role::taken), .keeps_namesakes_apart = true};
    for (Id id = record; id < outline_.size(); ++id) {
      if (plan_.routes[node_of(id)].table == table) roles.of[id] = id == record ? Role::record : Role::in_record;
    }
    flatten::Columns columns(limits_);
    find_columns(outline_, roles, flatten::Wanted::every, prefixes_, columns);
    return columns;
  }

  void add_columns(Id table) {
    table_ = &plan_.tables[table];
    headings_.clear();
    add({.heading = std::string(kIdColumn)});
    if (table_->parent != kNone) add({.heading = std::string(kParentColumn)});
    if (is_text_node(table_->record)) return add_text_columns(table_->record, {});

    flatten::Columns candidates = candidates_of(table);
    std::vector<std::pair<Id, std::string>> stems;
    for (Column& column : candidates.all()) {
      stems.emplace_back(column.found_at, column.path.steps.empty() ? "" : concat({column.path.text(), "/"}));
      add_value_column(std::move(column));
    }
    for (const auto& [id, stem] : stems) {
      Route& route = plan_.routes[node_of(id)];
      if (plan_.routes[text_node_of(id)].table == table) add_text_columns(text_node_of(id), stem);
      if (varies(node_of(id))) route.order = add({.heading = concat({stem, "_order"})});
      // A number in `_order` shows that it is there.
      if (plan_.is_reversible && needs_marker(id) && !route.is_flag && route.order == kNone)
        route.marker = add({.heading = concat({stem, "_empty"})});
    }
  }

  void add_text_columns(Node node, std::string_view stem) {
    plan_.routes[node].value = add({.heading = concat({stem, kText})});
    if (varies(node))
      plan_.routes[node].order = add({.heading = concat({stem, table_->record == node ? "" : "#text/", "_order"})});
  }

  [[nodiscard]] bool varies(Node node) const {
    return !outline_[path_of(node)].is_json() && plan_.order.varies[node] != 0;
  }

  [[nodiscard]] bool is_ever_empty(Id id) const {
    return !plan_.routes[node_of(id)].is_record && survey_[id].filled_count < outline_[id].count;
  }

  [[nodiscard]] bool needs_marker(Id id) const {
    return is_ever_empty(id) && outline_[id].count < outline_[outline_[id].parent].count;
  }

  void add_value_column(Column column) {
    const Id id = column.found_at;
    const Outline::Path& path = outline_[id];
    const Survey::Facts& facts = survey_[id];
    Route& route = plan_.routes[node_of(id)];
    route.is_kept_empty = is_ever_empty(id) && !needs_marker(id);
    const bool has_values = route.is_xml || facts.has_text || (facts.has_blank_line && !facts.has_elements);
    route.is_flag = !path.is_json() && !path.is_attribute && !has_values && !facts.has_elements && needs_marker(id);
    if (!has_values && !route.is_flag && path.first_child != kNone) return;
    // A JSON object without a key holds nothing.
    if (route.is_record && path.kinds == json::bit_of(json::Kind::object)) return;
    if (headings_.contains(column.heading))
      column.heading = column.path.steps.empty() ? "." : concat({"./", column.path.text()});
    (route.is_flag ? route.marker : route.value) = add(std::move(column));
  }

  Id add(Column column) {
    while (!headings_.try_emplace(column.heading, 0).second) column.heading += '_';
    if (column.found_at == kNone) column.kind = Column::Kind::helper;
    table_->columns.add(std::move(column));
    return static_cast<Id>(table_->columns.all().size() - 1);
  }

  const Outline& outline_;
  const Survey& survey_;
  const Limits& limits_;
  select::Prefixes& prefixes_;
  Plan plan_;
  /// The table that is getting its columns, and their names so far.
  Table* table_ = nullptr;
  NameMap headings_;
};

}  // namespace

Plan plan_tables(const Outline& outline, const Survey& survey, const Limits& limits, select::Prefixes& prefixes) {
  outline.check_root();
  return Planner(outline, survey, limits, prefixes).plan();
}

std::string record_path(const Outline& outline, const Table& table) {
  return concat({outline.path_to(path_of(table.record)), is_text_node(table.record) ? "/#text" : ""});
}

}  // namespace rowtree::related
