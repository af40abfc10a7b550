// The pass that turns a document into rows, by a complete layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/context.h"
#include "from_xml/flatten/document.h"
#include "from_xml/flatten/layout.h"
#include "from_xml/flatten/left_out.h"
#include "from_xml/flatten/record.h"
#include "from_xml/flatten/surroundings.h"
#include "from_xml/flatten/walk.h"
#include "select/matcher.h"
#include "select/seen_paths.h"

namespace rowtree::flatten {

class Flattener {
 public:
  enum class Next : std::uint8_t { row, need_input, done };

  /// `layout` must outlive it.
  Flattener(Context& context, const Layout& layout, std::optional<std::int64_t> stop_offset = {});

  Next next();
  /// After `Next::row`, a cell for each column. The views last until `next` is called again.
  [[nodiscard]] std::span<const PaddedView> row() const { return row_; }

  /// After `Next::done`: logs what matched nothing, and what was left out.
  void warn_at_end() const;

 private:
  /// Where a column's cells come from, and what has been noticed about them.
  struct Source {
    /// One of these three.
    Route route;
    Id reach = kNone;
    bool is_record_name = false;
    bool has_matched = false;
    bool has_joined = false;
    /// The last line of the first record with a value that holds `joinWith`, or with nested repeats. Else 0.
    std::uint64_t separator_line = 0;
    std::uint64_t nesting_line = 0;
  };
  /// A cell of the row that lies in `joined_`.
  struct Joined {
    std::size_t column = 0;
    std::size_t start = 0;
  };

  /// Each returns the event that it stopped at: the record's `start` or `end`, `need_input` or `done`.
  xml::Event read_to_record();
  xml::Event read_record();
  void start_outside();
  void see_in_record(xml::Event event);
  void fill_row();
  void walk_cell(std::size_t column);
  void check_for_separator(Source& source, std::string_view value);
  [[noreturn]] void refuse_size(const char* what, const Position& position) const;
  [[noreturn]] void refuse_surroundings();
  void warn_of_column(const Column& column, const Source& source) const;

  Context* context_;
  const Layout* layout_;
  Document document_;
  path::Matcher record_matcher_;
  Record record_;
  Surroundings surroundings_;
  LeftOut left_out_;
  std::vector<Source> sources_;
  Route explode_;
  Walk row_walk_;
  Walk cell_walk_;
  std::vector<PaddedView> row_;
  Buffer record_name_;
  Buffer join_with_;
  Buffer joined_;
  std::vector<Joined> joined_cells_;
  path::SeenPaths seen_;
  path::SeenPaths seen_in_records_;
  std::uint64_t elements_seen_ = 0;
  /// Open elements that came too late to be listed.
  std::size_t unseen_depth_ = 0;
  std::uint64_t record_count_ = 0;
  std::size_t record_depth_ = 0;
  bool reaches_outside_ = false;
  bool wants_record_name_ = false;
  bool is_in_record_ = false;
  bool is_exploding_ = false;
  bool has_exploded_ = false;
  bool may_hold_separator_ = false;
};

}  // namespace rowtree::flatten
