// The first table of a stream of row frames, as a source of rows.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "objects/row_frames.h"
#include "table/row_source.h"

namespace rowtree::objects {

class RowFrameSource final : public table::RowSource {
 public:
  RowFrameSource(Input& input, const Limits& limits) : frames_(input, limits) {}

  table::Read next() override;
  void restart() override { table_ = {}; }
  [[nodiscard]] std::optional<std::span<const std::string>> headings() const override;
  [[nodiscard]] std::string place(std::uint64_t line, std::size_t column) const override;

 private:
  struct Table {
    std::optional<std::string> name;
    std::optional<std::vector<std::string>> headings;
    std::optional<std::vector<std::string>> used;
    /// The headings from here on are those of used columns that the first objects lacked.
    std::size_t first_awaited = 0;
    /// For each cell of a row, its column or `kNone`. Empty until a late heading makes them differ.
    std::vector<std::size_t> columns;
    bool has_ended = false;
  };

  void take_headings(bool are_all);
  void take_late_heading(std::string_view name);
  void arrange_cells();

  RowFrameReader frames_;
  Table table_;
  std::vector<PaddedView> cells_;
  std::vector<table::CellType> types_;
};

}  // namespace rowtree::objects
