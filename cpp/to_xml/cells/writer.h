// The cells layout: <Csv-To-Xml><File><File-Name/><Rows><R i="1"><C j="1">…
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/context.h"
#include "xml/escape.h"
#include "xml/formatting.h"

namespace rowtree::xml {

/// Reads `allowEmpty` and the formatting options, and counts the rows written.
class CellsWriter {
 public:
  explicit CellsWriter(Context& context);

  void open_file();
  /// `most_bytes` is at least the cells' total size.
  void write_row(std::span<const PaddedView> cells, std::size_t most_bytes);
  void close_file();
  void close_document();
  /// What is written from here on may be dropped, and `go_back` then forgets it.
  void mark() { files_at_mark_ = files_; }
  void go_back() { files_ = files_at_mark_; }

 private:
  /// `<C j="12">`, in one vector.
  struct CellTag {
    std::array<char, simd::kWidth - 1> text{};
    std::uint8_t size = 0;
  };

  void count_row();
  void add_tags(std::size_t count);
  /// For indented output, and for rows too large to reserve their worst case.
  void write_row_in_pieces(std::span<const PaddedView> cells);
  void write_tag(std::size_t depth, std::string_view tag);

  Context* context_;
  Formatting formatting_;
  Escaper escaper_;
  bool allow_empty_;
  /// `<R i="12">` of the latest row, which is counted up in place.
  Buffer row_tag_;
  std::size_t files_ = 0;
  std::size_t files_at_mark_ = 0;
  std::vector<CellTag> cell_tags_;
};

}  // namespace rowtree::xml
