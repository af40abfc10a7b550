// Speed: hot
#include "to_xml/cells/writer.h"

#include <algorithm>
#include <cstring>
#include <string>

namespace rowtree::xml {
namespace {

constexpr std::size_t kMostQuickBytes = std::size_t{1} << 18;

/// The layout's contract leaves a CR as it is.
Escapes without_carriage_return(Escapes escapes) {
  escapes.carriage_return = false;
  return escapes;
}

}  // namespace

CellsWriter::CellsWriter(Context& context)
    : context_(&context),
      formatting_(Formatting::from(context.options)),
      escaper_(without_carriage_return(formatting_.text), context.report.counts.characters_removed),
      allow_empty_(context.options["allowEmpty"].boolean()) {}

void CellsWriter::write_tag(std::size_t depth, std::string_view tag) {
  formatting_.break_line(context_->output, depth);
  context_->output.append(tag);
}

void CellsWriter::open_file() {
  if (files_++ == 0) context_->output.append("<Csv-To-Xml>");
  row_tag_ = Buffer(R"(<R i="0">)");
  write_tag(1, "<File>");
  write_tag(2, "<File-Name>");
  escaper_.append(context_->output, context_->input_name());
  context_->output.append("</File-Name>");
  write_tag(2, "<Rows>");
}

void CellsWriter::close_file() {
  if (context_->report.counts.rows_written > 0) formatting_.break_line(context_->output, 2);
  context_->output.append("</Rows>");
  write_tag(1, "</File>");
}

void CellsWriter::close_document() {
  write_tag(0, "</Csv-To-Xml>");
  formatting_.break_line(context_->output, 0);
}

inline void CellsWriter::count_row() {
  const std::uint64_t number = ++context_->report.counts.rows_written;
  char& last_digit = row_tag_.data()[row_tag_.size() - std::string_view(R"(0">)").size()];
  if (last_digit++ != '9') return;
  row_tag_.truncate(std::string_view(R"(<R i=")").size());
  row_tag_.append_number(number);
  row_tag_.append(R"(">)");
}

[[gnu::noinline]] void CellsWriter::add_tags(std::size_t count) {
  while (cell_tags_.size() < count) {
    const std::string text = concat({R"(<C j=")", cell_tags_.size() + 1, R"(">)"});
    CellTag& tag = cell_tags_.emplace_back();
    std::ranges::copy(text, tag.text.begin());
    tag.size = static_cast<std::uint8_t>(text.size());
  }
}

void CellsWriter::write_row(std::span<const PaddedView> cells, std::size_t most_bytes) {
  count_row();
  if (!formatting_.indent.empty() || most_bytes + cells.size() > kMostQuickBytes) return write_row_in_pieces(cells);
  if (cell_tags_.size() < cells.size()) add_tags(cells.size());

  constexpr std::size_t kMostMarkup = 2 * simd::kWidth;
  Buffer& out = context_->output;
  char* to = out.reserve(most_bytes * Escaper::kGrowth + (cells.size() + 2) * kMostMarkup);
  to = copy_padded(to, row_tag_.view());
  const CellTag* tag = cell_tags_.data();
  const bool allow_empty = allow_empty_;
  for (const PaddedView cell : cells) {
    if (!cell.empty() || allow_empty) {
      std::memcpy(to, tag, sizeof(CellTag));
      to = escaper_.write(to + tag->size, cell);
      put(to, "</C>");
    }
    ++tag;
  }
  put(to, "</R>");
  out.commit(to);
}

[[gnu::noinline]] void CellsWriter::write_row_in_pieces(std::span<const PaddedView> cells) {
  Buffer& out = context_->output;
  write_tag(3, row_tag_.view());
  const std::size_t size_if_empty = out.size();
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (cells[at].empty() && !allow_empty_) continue;
    write_tag(4, R"(<C j=")");
    out.append_number(at + 1);
    out.append(R"(">)");
    escaper_.append(out, cells[at]);
    out.append("</C>");
  }
  if (out.size() > size_if_empty) formatting_.break_line(out, 3);
  out.append("</R>");
}

}  // namespace rowtree::xml
