// A stream of row frames as a source of rows.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "formats/objects/row_frames.h"
#include "pipeline/names.h"
#include "pipeline/row_source.h"

namespace rowtree::objects {

class RowFrameSource final : public table::RowSource {
 public:
  RowFrameSource(Input& input, const Limits& limits) : frames_(input, limits) {}

  Status next() override;
  void restart() override { table_ = {}; }
  [[nodiscard]] std::optional<std::span<const std::string>> headings() const override;
  [[nodiscard]] const char* unreadable_code() const override { return "GENERATE_BAD_ROW"; }

 private:
  struct Table {
    std::optional<std::vector<std::string>> headings;
    std::optional<table::NameIndex> used;
    std::vector<std::string> awaited;
    /// For each cell of a row, its column or `kNone`.
    std::vector<std::size_t> columns;
    /// Not every cell is the column of its place.
    bool is_rearranged = false;
    bool has_ended = false;
  };

  void take_headings();
  void take_late_heading(std::string_view name);
  [[nodiscard]] bool is_used(std::string_view heading) const;
  void arrange_cells();

  RowFrameReader frames_;
  Table table_;
  std::vector<PaddedView> cells_;
  std::vector<table::CellType> types_;
};

}  // namespace rowtree::objects
