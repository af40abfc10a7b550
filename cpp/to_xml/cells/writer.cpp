// Speed: hot
#include "to_xml/cells/writer.h"

#include <algorithm>
#include <cstring>
#include <string>

#include "base/hints.h"
#include "pipeline/sink_cells.h"

namespace rowtree::cells {
namespace {

/// The layout's contract leaves a CR as it is.
xml::Formatting without_carriage_return(xml::Formatting formatting) {
  formatting.text.carriage_return = false;
  return formatting;
}

}  // namespace

CellsWriter::CellsWriter(Buffer& out, const Settings& settings, const Source& source, Counts& counts)
    : DocumentSink(out),
      xml_(out, without_carriage_return(settings.formatting), counts.characters_removed),
      source_(&source),
      counts_(&counts),
      allows_empty_(settings.allows_empty),
      writes_headings_(settings.writes_headings) {}

ROWTREE_COLD void CellsWriter::begin(const table::Shape& shape) {
  if (opens_document()) xml_.open("Csv-To-Xml").begin_content();
  xml_.break_line(1).open("File").begin_content();
  xml_.break_line(2).open("File-Name").begin_content().text(source_->file).close("File-Name");
  xml_.break_line(2).open("Rows").begin_content();
  row_number_ = 0;
  row_tag_ = Buffer(R"(<R i="0">)");
  if (!writes_headings_ || !shape.has_headings) return;
  const table::HeadingCells headings(shape.types.front());
  write({.values = headings.cells(), .filled = headings.cells().size(), .most_bytes = headings.bytes()});
  ++counts_->rows_written;
}

ROWTREE_COLD void CellsWriter::end_file() {
  xml_.break_line(row_number_ > 0 ? 2 : xml::kInline).close("Rows").break_line(1).close("File");
}

void CellsWriter::write_failed_file() {
  begin({});
  end_file();
}

ROWTREE_COLD void CellsWriter::finish() {
  if (opens_document()) xml_.open("Csv-To-Xml").begin_content();
  xml_.break_line(0).close("Csv-To-Xml").break_line(0);
}

inline void CellsWriter::count_row() {
  const std::uint64_t number = ++row_number_;
  char& last_digit = row_tag_.data()[row_tag_.size() - std::string_view(R"(0">)").size()];
  if (last_digit++ != '9') return;
  row_tag_.truncate(std::string_view(R"(<R i=")").size());
  row_tag_.append_number(number);
  row_tag_.append(R"(">)");
}

ROWTREE_APART void CellsWriter::add_tags(std::size_t count) {
  while (cell_tags_.size() < count) {
    const std::string text = concat({R"(<C j=")", cell_tags_.size() + 1, R"(">)"});
    CellTag& tag = cell_tags_.emplace_back();
    std::ranges::copy(text, tag.text.begin());
    tag.size = static_cast<std::uint8_t>(text.size());
  }
}

void CellsWriter::write(const table::Record& record) {
  const std::span<const PaddedView> cells = allows_empty_ ? record.values : record.values.first(record.filled);
  const std::size_t most_bytes = record.most_bytes;
  count_row();
  if (cell_tags_.size() < cells.size()) add_tags(cells.size());
  if (xml_.is_indented() || most_bytes + cells.size() > xml::kMostQuickBytes) return write_row_in_pieces(cells);

  constexpr std::size_t kMostMarkup = 2 * simd::kWidth;
  Buffer& out = xml_.out();
  const xml::Escaper& escaper = xml_.text_escaper();
  char* to = out.reserve(most_bytes * xml::Escaper::kGrowth + (cells.size() + 2) * kMostMarkup);
  to = copy_padded(to, row_tag_.view());
  const CellTag* tag = cell_tags_.data();
  const bool allows_empty = allows_empty_;
  for (const PaddedView cell : cells) {
    if (!cell.empty() || allows_empty) {
      std::memcpy(to, tag, sizeof(CellTag));
      to = escaper.write(to + tag->size, cell);
      put(to, "</C>");
    }
    ++tag;
  }
  put(to, "</R>");
  out.commit(to);
}

ROWTREE_APART void CellsWriter::write_row_in_pieces(std::span<const PaddedView> cells) {
  xml_.break_line(3).raw(row_tag_.view());
  bool has_cells = false;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (cells[at].empty() && !allows_empty_) continue;
    const CellTag& tag = cell_tags_[at];
    xml_.break_line(4).raw(PaddedView(tag.text.data(), tag.size));
    backlog().write(cells[at], [this](PaddedView text) { xml_.text(text); });
    xml_.close("C");
    has_cells = true;
  }
  xml_.break_line(has_cells ? 3 : xml::kInline).close("R");
}

}  // namespace rowtree::cells
