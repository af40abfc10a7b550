// The cells layout: <Csv-To-Xml><File><File-Name/><Rows><R i="1"><C j="1">…
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/input.h"
#include "base/report.h"
#include "formats/xml/writer.h"
#include "to_xml/document_sink.h"

namespace rowtree::cells {

struct Settings {
  xml::Formatting formatting;
  bool allows_empty = false;
  /// A table's headings are its first row.
  bool writes_headings = false;
};

class CellsWriter final : public DocumentSink {
 public:
  /// `source` names the current file.
  CellsWriter(Buffer& out, const Settings& settings, const Source& source, Counts& counts);

  void begin(const table::Shape& shape) override;
  void write(const table::Record& record) override;
  void end_file() override;
  void write_failed_file() override;
  void finish() override;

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

  xml::Writer xml_;
  const Source* source_;
  Counts* counts_;
  bool allows_empty_;
  bool writes_headings_;
  std::uint64_t row_number_ = 0;
  /// `<R i="12">` of the latest row, which is counted up in place.
  Buffer row_tag_;
  std::vector<CellTag> cell_tags_;
};

}  // namespace rowtree::cells
