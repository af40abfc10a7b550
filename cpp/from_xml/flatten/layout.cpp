#include "from_xml/flatten/layout.h"

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace rowtree::flatten {

void Columns::add(Column column) {
  if (columns_.size() >= limits_->max_columns) refuse_count();
  bytes_ += column.heading.size();
  for (const select::Step& step : column.path.steps) bytes_ += sizeof step + step.prefix.size() + step.local.size();
  if (const std::size_t most = std::max(limits_->max_record_bytes, Limits().max_record_bytes); bytes_ > most) {
    fail("LIMIT_RECORD_BYTES", {}, {"the paths of the columns take more than ", most, " bytes"},
         {Remedy("columns", "chooses fewer"), Remedy("ignorePaths", "leaves some out"),
          Remedy("maxRecordBytes", "raises the limit")});
  }
  columns_.push_back(std::move(column));
}

void Columns::refuse_count() const {
  fail("LIMIT_COLUMNS", {}, {"the table has more than ", limits_->max_columns, " columns"},
       {Remedy("maxColumns", "raises the limit"), Remedy("columns", "chooses fewer"),
        Remedy("nodePath", "chooses a smaller record"), Remedy("ignorePaths", "leaves some out")});
}

Value Columns::described() const {
  Value list = Value::array();
  for (const Column& column : columns_) {
    if (column.kind > Column::Kind::record_name) continue;
    Value entry = Value::object({{"heading", column.heading}, {"path", column.path_text()}});
    Value fallbacks = Value::array();
    for (const select::ColumnPath& path : column.fallbacks) fallbacks.push(path.text());
    if (!column.fallbacks.empty()) entry.add("fallbacks", std::move(fallbacks));
    if (column.is_flag || column.text == select::Text::xml) entry.add("holds", column.is_flag ? "flag" : "xml");
    list.push(std::move(entry));
  }
  return list;
}

std::string Layout::record_paths_text() const {
  std::string text;
  for (const select::ElementPath& path : record_paths) text += concat({text.empty() ? "" : ",", path.text});
  return text;
}

}  // namespace rowtree::flatten
