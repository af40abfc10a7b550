// Makes the rows of one record: it joins what repeats, and gives each exploded element a row.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "base/hints.h"
#include "from_xml/flatten/layout.h"
#include "select/conditions.h"
#include "select/walk.h"

namespace rowtree::flatten {

class RowBuilder {
 public:
  /// `columns` have no fallbacks. Tells `record` what to keep. `reader` gives the places for messages.
  RowBuilder(const Layout& layout, std::span<const Column> columns, select::Record& record, xml::Reader& reader);

  /// The record is complete.
  void begin();
  /// In place of `begin`, for a row that has no record. All its cells are the caller's to set.
  void begin_blank() {
    is_blank_ = has_row_ = true;
    kinds_.assign(kinds_.size(), json::Kind::none);
  }
  /// False when it has no further row.
  bool next();
  /// A cell for each column. Those that do not come from inside the record are the caller's to set.
  [[nodiscard]] std::span<PaddedView> cells() { return cells_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  /// For JSON, the kind of each cell that comes from inside the record.
  [[nodiscard]] std::span<const json::Kind> kinds() const { return kinds_; }

  /// For each column, whether it has matched inside a record.
  [[nodiscard]] std::vector<std::uint8_t> matches() const;
  [[nodiscard]] bool explodes_nothing() const { return explode_.legs.size() > 1 && !has_exploded_; }
  /// Counts what a builder of the same columns has noticed as its own.
  void absorb(const RowBuilder& other);
  /// Warns of cells that could be misread.
  void warn(Diagnostics diagnostics) const;

 private:
  /// Where a column's cells come from, and what has been noticed about them.
  struct Source {
    Id column = 0;
    select::Route route;
    /// Even a lone instance may not be the row's.
    bool always_walks = false;
    bool has_matched = false;
    /// From the start, if the outline shows it, and otherwise from its first joined cell on.
    bool joins = false;
    /// The last line of the first record with a value that holds the separator and is not quoted, or with nested
    /// repeats. Else 0.
    std::uint64_t separator_line = 0;
    std::uint64_t nesting_line = 0;
    /// The same for a JSON object or array whose text was taken as one value.
    std::uint64_t object_line = 0;
  };
  /// A cell of the row that lies in `joined_`.
  struct Joined {
    Id column = 0;
    std::size_t start = 0;
  };

  [[noreturn]] void refuse_size() const;
  void set_kind(Source& source, json::Kind kind, PaddedView value);
  void fill_row();
  void walk_cell(Source& source);
  ROWTREE_INLINE PaddedView value_at_stop(Source& source);
  void join_groups(Source& source, select::Legs inner);
  [[nodiscard]] bool holds_separator(std::string_view value) const;
  [[nodiscard]] bool needs_quotes(std::string_view value) const;
  void append_piece(PaddedView value);
  void append_quoted(PaddedView value);
  void set_lone_value(Source& source, PaddedView value);

  std::span<const Column> columns_;
  select::Record* record_;
  select::Conditions conditions_;
  xml::Reader* reader_;
  std::size_t most_bytes_;
  std::vector<Source> sources_;
  select::Route explode_;
  select::Walk row_walk_;
  select::Walk cell_walk_;
  std::vector<PaddedView> cells_;
  std::vector<json::Kind> kinds_;
  std::size_t bytes_ = 0;
  Buffer join_with_;
  Buffer joined_;
  Buffer true_{"true"};
  std::vector<Joined> joined_cells_;
  bool has_row_ = false;
  bool is_exploding_;
  bool has_exploded_ = false;
  bool may_hold_separator_ = false;
  bool is_blank_ = false;
  /// Values that are joined by white space make running text, which is not split again.
  bool quotes_;
  /// The symbol for the unit separator asks for a flat list, which a formula or a program splits.
  bool brackets_;
};

}  // namespace rowtree::flatten
