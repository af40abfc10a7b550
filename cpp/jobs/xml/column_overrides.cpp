#include "jobs/xml/column_overrides.h"

#include <algorithm>
#include <utility>

#include "base/name_table.h"
#include "formats/json/keys.h"

namespace rowtree {

/// A key is a heading or a path. One without positions covers all the numbered columns that come of it.
void ColumnOverrides::match(std::span<const table::FieldSettings> given, std::span<const flatten::Column> columns,
                            const Value& options, std::vector<std::uint8_t>& used) {
  NameMap by_key;
  for (const table::FieldSettings& field : given) by_key.try_emplace(std::string(field.heading), by_key.size());
  const auto take = [&](const std::string& key, const std::string& heading) {
    const auto found = by_key.find(key);
    if (found == by_key.end()) return false;
    used[found->second] = 1;
    fields.emplace_back(given[found->second]).heading = heading;
    return true;
  };
  const auto hide_below = [&](const flatten::Column& column) {
    for (select::ColumnPath above = column.path; above.steps.size() > 1;) {
      above.steps.pop_back();
      select::ColumnPath plain = above;
      for (select::Step& step : plain.steps) step.index = 0;
      for (const std::string& key : {above.text(), plain.text(), json::column_name(plain.text())}) {
        const auto found = by_key.find(key);
        if (found != by_key.end() && given[found->second].is_imported == false) return take(key, column.heading);
      }
    }
    return false;
  };
  for (const flatten::Column& column : columns) {
    // What is hidden takes all that it holds with it, unless the user has named that as a column.
    if (!column.is_given && hide_below(column)) continue;
    if (take(column.heading, column.heading) || column.kind > flatten::Column::Kind::record_name) continue;
    if (take(column.path_text(), column.heading)) continue;
    select::ColumnPath plain = column.path;
    std::string numbers;
    for (select::Step& step : plain.steps) {
      if (step.index > 0) numbers += concat({"[", std::exchange(step.index, 0), "]"});
    }
    const bool is_numbered = !numbers.empty() && column.heading.ends_with(numbers);
    if (numbers.empty() ||
        !(take(plain.text(), column.heading) ||
          (is_numbered && take(column.heading.substr(0, column.heading.size() - numbers.size()), column.heading))))
      continue;
    std::string_view& name = fields.back().name;
    if (!name.empty()) name = names.emplace_back(concat({name, numbers})).view();
  }
  // The stages make further columns.
  const std::span<const Value> optional = options["optionalColumns"].items();
  for (std::size_t at = 0; at < given.size(); ++at) {
    const std::string_view key = given[at].heading;
    const bool is_made = options["computed"].has(key) ||
                         (key == table::kInputFileField && options["includeInputFile"].boolean()) ||
                         std::ranges::any_of(optional, [&](const Value& heading) { return heading.text() == key; });
    if (!is_made || used[at] != 0) continue;
    used[at] = 1;
    fields.push_back(given[at]);
  }
}

void ColumnOverrides::hide_inner_table(std::span<const table::FieldSettings> given, const flatten::Layout& table,
                                       std::span<const flatten::Layout> tables, std::vector<std::uint8_t>& used) {
  const std::string path = json::column_name(table.record_paths_text()) + "/";
  for (std::size_t at = 0; at < given.size(); ++at) {
    const std::string_view key = given[at].heading;
    const auto has_column = [&](const flatten::Layout& other) {
      return std::ranges::any_of(other.columns.all(),
                                 [&](const flatten::Column& column) { return column.heading == key; });
    };
    if (given[at].is_imported != false || !path.contains(concat({"/", key, "/"})) ||
        std::ranges::any_of(tables, has_column))
      continue;
    used[at] = 1;
    fields.clear();
    for (const flatten::Column& column : table.columns.all()) {
      if (column.kind == flatten::Column::Kind::value) fields.emplace_back(given[at]).heading = column.heading;
    }
  }
}

}  // namespace rowtree
