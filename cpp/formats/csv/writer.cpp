// Speed: hot
#include "formats/csv/writer.h"

#include <algorithm>
#include <cstddef>

#include "base/hints.h"
#include "base/rewrite.h"
#include "base/simd.h"
#include "formats/csv/formula_guard.h"
#include "pipeline/sink_cells.h"

namespace rowtree::csv {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr unsigned char kFullWidthLead = 0xEF;

bool may_start_formula(char first) {
  const auto byte = static_cast<unsigned char>(first);
  return byte <= '-' || byte == '=' || byte == '@' || byte == kFullWidthLead;
}

/// A longer delimiter's first byte is enough, since a cell's end and the delimiter could form another delimiter.
simd::Lanes needs_quotes(simd::Bytes bytes, simd::Bytes delimiter_lead) {
  return (bytes == delimiter_lead) | (bytes == '"') | (bytes == '\n') | (bytes == '\r');
}

/// Quotes, line breaks and the usual separators, no two of which share a low nibble.
simd::Lanes needs_look(simd::Bytes bytes) {
  constexpr simd::Bytes kByLowNibble{1, 0, '"', 0, 0, 0, 0, 0, 0, '\t', '\n', ';', ',', '\r'};
  return simd::lookup(kByLowNibble, bytes & 0x0F) == bytes;
}

/// Most cells are copied while they are scanned. False for one that may need quotes or a guard.
ROWTREE_INLINE bool copy_if_plain(char* to, PaddedView text, simd::Bytes delimiter_lead) {
  const auto copy_vector = [&](std::size_t at) {
    const simd::Bytes bytes = simd::load(text.data() + at);
    simd::store(to + at, bytes);
    const std::uint32_t specials = simd::bitmask(needs_look(bytes) | (bytes == delimiter_lead));
    return at + static_cast<std::size_t>(std::countr_zero(specials | 1U << simd::kWidth));
  };
  if (text.empty()) return true;
  if (may_start_formula(text.front())) return false;
  std::size_t plain = copy_vector(0);
  for (std::size_t at = simd::kWidth; plain < text.size() && plain == at; at += simd::kWidth) plain = copy_vector(at);
  return plain >= text.size();
}

/// `find_inner_formula`, which looks at every byte, from the first sign that follows a separator.
std::size_t find_inner_formula_quickly(PaddedView text, std::size_t from, std::string_view delimiter) {
  const auto is_sign = [](simd::Bytes bytes) {
    return (bytes == '=') | (bytes == '+') | (bytes == '-') | (bytes == '@') | (bytes == kFullWidthLead);
  };
  const char* const start = text.data() + from;
  const char* const end = text.data() + text.size();
  for (const char* sign = simd::find(start, end, is_sign); sign != end; sign = simd::find(sign + 1, end, is_sign)) {
    const char* piece = sign;
    while (piece > start && (piece[-1] == ' ' || piece[-1] == '"')) --piece;
    if (piece > start &&
        (piece[-1] == ';' || piece[-1] == ',' || piece[-1] == '\t' || piece[-1] == '\n' || piece[-1] == '\r'))
      return find_inner_formula(text, static_cast<std::size_t>(piece - 1 - text.data()), delimiter);
  }
  return std::string_view::npos;
}

}  // namespace

ROWTREE_COLD Writer::Writer(Buffer& out, const WriterSettings& settings, Counts& counts)
    : out_(&out),
      counts_(&counts),
      delimiter_(settings.delimiter),
      line_ending_(settings.line_ending),
      delimiter_lead_(static_cast<std::uint8_t>(settings.delimiter.front())),
      escapes_formulas_(settings.escapes_formulas),
      writes_headings_(settings.writes_headings),
      speller_(settings.spelling) {
  if (settings.has_byte_order_mark) out.append(kByteOrderMark);
}

ROWTREE_COLD void Writer::begin(const table::Shape& shape) {
  fields_ = shape.types.front().fields.data();
  if (writes_headings_.value_or(shape.has_headings)) write_row(table::HeadingCells(shape.types.front()).cells());
}

ROWTREE_APART void Writer::write_row(std::span<const PaddedView> cells) {
  if (cells.empty()) return;
  // Readers skip a blank line, but not an empty pair of quotes.
  if (cells.size() == 1 && cells.front().find_first_not_of(" \t") == std::string_view::npos) {
    write_special(cells.front(), true);
    out_->append(line_ending_.view());
    return;
  }
  const PaddedView delimiter = delimiter_.view();
  const simd::Bytes delimiter_lead = simd::splat(delimiter_lead_);
  for (const PaddedView& cell : cells) {
    char* to = out_->reserve(cell.size() + delimiter.size());
    if (copy_if_plain(to, cell, delimiter_lead)) {
      to += cell.size();
    } else {
      write_special(cell, false);
      to = out_->reserve(delimiter.size());
    }
    *to = delimiter.front();
    out_->commit(delimiter.size() == 1 ? to + 1 : copy_padded(to, delimiter));
  }
  out_->truncate(out_->size() - delimiter.size());
  out_->append(line_ending_.view());
}

ROWTREE_APART void Writer::write_special(PaddedView text, bool always_quote) {
  const bool is_guarded = escapes_formulas_ && !text.empty() && may_start_formula(text.front()) && needs_guard(text);
  const char* const end = text.data() + text.size();
  const auto is_special = [lead = simd::splat(delimiter_lead_)](simd::Bytes bytes) {
    return needs_quotes(bytes, lead);
  };
  constexpr std::size_t kNone = std::string_view::npos;
  std::size_t inner = escapes_formulas_ ? find_inner_formula_quickly(text, 0, delimiter_.view()) : kNone;
  const bool is_quoted = always_quote || inner != kNone || (is_guarded && delimiter_lead_ == '\'') ||
                         simd::find(text.data(), end, is_special) != end;
  if (is_quoted) out_->push('"');
  if (is_guarded) out_->push('\'');
  if (is_guarded || inner != kNone) ++counts_->cells_guarded;
  for (std::size_t from = 0;; inner = find_inner_formula_quickly(text, from = inner, delimiter_.view())) {
    append_rewriting(
        *out_, text.slice(from, std::min(inner, text.size()) - from), 2, [](simd::Bytes bytes) { return bytes == '"'; },
        [](const char*& quote, char*& to) {
          put(to, "\"\"");
          ++quote;
        });
    if (inner == kNone) break;
    out_->push('\'');
  }
  if (is_quoted) out_->push('"');
}

}  // namespace rowtree::csv
