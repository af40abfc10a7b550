// Speed: hot
#include "csv/writer.h"

#include <algorithm>
#include <array>
#include <cstddef>

#include "base/rewrite.h"
#include "base/simd.h"
#include "table/heading_cells.h"

namespace rowtree::csv {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

std::string_view without_leading(std::string_view text, std::string_view characters) {
  return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

/// What follows a sign: digits with any decimal and grouping marks, and perhaps an exponent.
bool is_unsigned_number(std::string_view text) {
  std::string_view rest = without_leading(text, "0123456789.,");
  if (without_leading(text, ".,").size() == rest.size()) return false;
  if (rest.size() > 1 && (rest[0] == 'e' || rest[0] == 'E')) {
    const std::string_view exponent = rest.substr(rest[1] == '+' || rest[1] == '-' ? 2 : 1);
    rest = without_leading(exponent, "0123456789");
    if (rest.size() == exponent.size()) return false;
  }
  return without_leading(rest, " \t\r\n").empty();
}

bool may_start_formula(char first) {
  constexpr unsigned char kFullWidthLead = 0xEF;
  const auto byte = static_cast<unsigned char>(first);
  return byte <= '-' || byte == '=' || byte == '@' || byte == kFullWidthLead;
}

/// A longer delimiter's first byte is enough, since a cell's end and the delimiter could form another delimiter.
simd::Lanes needs_quotes(simd::Bytes bytes, simd::Bytes delimiter_lead) {
  return (bytes == delimiter_lead) | (bytes == '"') | (bytes == '\n') | (bytes == '\r');
}

/// Most cells are copied while they are scanned. False for one that may need quotes or a guard.
bool copy_if_plain(char* to, const PaddedView& text, simd::Bytes delimiter_lead) {
  if (text.empty()) return true;
  if (may_start_formula(text.front())) return false;
  for (std::size_t at = 0;; at += simd::kWidth) {
    const simd::Bytes bytes = simd::load(text.data() + at);
    simd::store(to + at, bytes);
    const std::uint32_t specials = simd::bitmask(needs_quotes(bytes, delimiter_lead));
    if (const std::size_t rest = text.size() - at; rest <= simd::kWidth) return (specials & ((1U << rest) - 1)) == 0;
    if (specials != 0) return false;
  }
}

}  // namespace

bool looks_like_formula(std::string_view text) {
  // Some spreadsheets trim a cell before they look at it, and East Asian ones accept the full-width signs.
  const std::string_view content = without_leading(text, " \t\r\n");
  if (content.empty()) return false;
  const char first = content.front();
  if (first == '+' || first == '-') return content.size() > 1 && !is_unsigned_number(content.substr(1));
  if (first == '=' || first == '@' || text.front() == '\t' || text.front() == '\r') return true;
  constexpr std::array<std::string_view, 4> kFullWidthSigns{"＝", "＋", "－", "＠"};
  return std::ranges::any_of(kFullWidthSigns, [&](std::string_view sign) { return content.starts_with(sign); });
}

Writer::Writer(Buffer& out, const WriterSettings& settings, Counts& counts)
    : out_(&out),
      counts_(&counts),
      delimiter_(settings.delimiter),
      line_ending_(settings.line_ending),
      delimiter_lead_(static_cast<std::uint8_t>(settings.delimiter.front())),
      escapes_formulas_(settings.escapes_formulas) {
  if (settings.has_byte_order_mark) out.append(kByteOrderMark);
}

void Writer::begin(const table::Shape& shape) {
  if (shape.has_headings) write_row(table::HeadingCells(shape.types.front()).cells());
}

void Writer::write_row(std::span<const PaddedView> cells) {
  if (cells.empty()) return;
  // Readers skip a blank line, but not an empty pair of quotes.
  if (cells.size() == 1 && without_leading(cells.front(), " \t").empty()) {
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

void Writer::write_special(PaddedView text, bool always_quote) {
  const bool is_guarded = escapes_formulas_ && looks_like_formula(text);
  const char* const end = text.data() + text.size();
  const auto is_special = [lead = simd::splat(delimiter_lead_)](simd::Bytes bytes) {
    return needs_quotes(bytes, lead);
  };
  const bool is_quoted =
      always_quote || (is_guarded && delimiter_lead_ == '\'') || simd::find(text.data(), end, is_special) != end;
  if (is_quoted) out_->push('"');
  if (is_guarded) {
    out_->push('\'');
    ++counts_->cells_guarded;
  }
  append_rewriting(
      *out_, text, 2, [](simd::Bytes bytes) { return bytes == '"'; },
      [](const char*& from, char*& to) {
        put(to, "\"\"");
        ++from;
      });
  if (is_quoted) out_->push('"');
}

}  // namespace rowtree::csv
