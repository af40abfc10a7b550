// The option `overrides` for a table of a document, where a key may be a path as well as a column's name.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/buffer.h"
#include "base/value.h"
#include "from_xml/flatten/layout.h"
#include "pipeline/settings.h"

namespace rowtree {

struct ColumnOverrides {
  /// Sets the entry of `used` for each of `given` that names a column. `columns` must outlive it.
  void match(std::span<const table::FieldSettings> given, std::span<const flatten::Column> columns,
             const Value& options, std::vector<std::uint8_t>& used);

  /// Hides the values of a related table that lies in a hidden element. A key that names a column means only that.
  void hide_inner_table(std::span<const table::FieldSettings> given, const flatten::Layout& table,
                        std::span<const flatten::Layout> tables, std::vector<std::uint8_t>& used);

  /// By the columns' own names.
  std::vector<table::FieldSettings> fields;
  /// Holds the numbered names among them.
  std::vector<Buffer> names;
};

}  // namespace rowtree
