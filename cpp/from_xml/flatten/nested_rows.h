// The rows of records that lie inside one another, in the order of their start tags. An inner record ends first, so
// its rows are held until the outermost one ends.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "from_xml/flatten/flattener.h"

namespace rowtree::flatten {

class NestedRows {
 public:
  /// `outer` reads no record, and is handed every event as one outside, so that `../@id` can name a record's parent.
  NestedRows(Flattener& outer, const Layout& layout, const select::Prefixes& prefixes, select::Document& document,
             Budget& budget)
      : outer_(&outer),
        layout_(&layout),
        prefixes_(&prefixes),
        document_(&document),
        budget_(&budget),
        lease_(budget) {}

  /// At a record's start tag, after `take`.
  void begin_record();
  /// For every event. True at the end of an outermost record.
  bool take(xml::Event event);
  /// After that. False when it has no further row.
  bool next_row(table::Row& row);
  void restart();

 private:
  struct Held {
    std::uint64_t line = 0;
    /// In `sizes_` and in `text_`.
    std::size_t first_cell = 0;
    std::size_t end_cell = 0;
    std::size_t text_start = 0;
  };
  struct Open {
    std::unique_ptr<Flattener> flattener;
    std::size_t held = 0;
  };

  void end_record(const Open& record);

  Flattener* outer_;
  const Layout* layout_;
  const select::Prefixes* prefixes_;
  select::Document* document_;
  Budget* budget_;
  Lease lease_;
  /// Those past `open_count_` wait to be used again.
  std::vector<Open> open_;
  std::size_t open_count_ = 0;
  std::vector<Held> held_;
  std::size_t given_count_ = 0;
  std::vector<std::uint32_t> sizes_;
  Buffer text_;
  std::vector<PaddedView> cells_;
};

}  // namespace rowtree::flatten
