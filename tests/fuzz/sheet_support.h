// What the fuzz targets of the sheet formats share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/parts.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/sheet/sheet_source.h"

namespace rowtree::fuzz {

struct PartText {
  std::string_view path;
  std::string_view text;
};

/// The rows and the warnings, or else the error's code.
template <class MakeBook>
std::string read_book(MakeBook make_book, std::span<const PartText> texts, const sheet::Settings& settings,
                      std::size_t chunk) {
  constexpr std::size_t kMostRows = 2000;
  const Limits limits{.max_record_bytes = 1U << 16U, .max_columns = 1000};
  Budget budget(1U << 20U);
  Report report;
  std::string names;
  for (const PartText& part : texts) names.append(part.path).push_back('\0');
  Packages packages;
  Parts parts(packages, names);
  std::map<std::uint32_t, std::size_t> fed;
  std::string rows;
  try {
    sheet::SheetSource source(make_book(parts, limits, budget), settings, Diagnostics(report));
    std::uint64_t line = 0;
    for (std::size_t count = 0; count < kMostRows && rows.size() < limits.max_record_bytes;) {
      const Status read = source.next();
      if (read == Status::end) break;
      if (read == Status::need_input) {
        Part& part = *packages.awaited;
        const std::string_view next = texts[part.index()].text.substr(fed[part.serial()], chunk);
        fed[part.serial()] += next.size();
        if (part.input().at_end()) std::abort();
        if (next.empty()) part.input().end();
        if (!next.empty()) part.input().append(next);
        continue;
      }
      const table::Row& row = source.row();
      if (row.line <= std::exchange(line, row.line) || row.cells.empty()) std::abort();
      ++count;
      std::size_t bytes = 0;
      for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const PaddedView cell = row.cells[column];
        bytes += cell.size();
        // No later stage checks these two.
        if (utf8::valid_length(cell) != cell.size() || bytes > row.most_bytes) std::abort();
        rows += concat({static_cast<int>(row.type_at(column)), ":", cell, "|"});
      }
      rows += concat({line, " ", static_cast<int>(row.total_sign), " ", row.merged_across.size(), " ",
                      row.percentages.size(), "\n"});
    }
  } catch (const Error& error) {
    // Which of two limits is met first may depend on where a text is cut.
    return error.code;
  }
  return rows + std::string(report.events().view());
}

/// The first byte chooses the chunk size, and the second the settings. The rest replaces `parts` in their order, with
/// zero bytes between them if there are several.
template <class MakeBook>
int check_book(MakeBook make_book, std::vector<PartText> parts, const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  std::string_view rest(reinterpret_cast<const char*>(data) + 2, size - 2);
  for (PartText& part : parts) {
    part.text = parts.size() == 1 ? rest : take_until(rest, {"\0", 1});
    if (!take(rest, '\0')) break;
  }
  const auto has = [choice = data[1]](unsigned bit) { return (choice >> bit & 1U) != 0; };
  sheet::Settings settings{.hidden = has(0) ? sheet::Hidden::skip : sheet::Hidden::stop, .keeps_currencies = has(1)};
  if (has(2)) settings.range = has(3) ? "Fees" : "B2:D5";
  if (has(4)) settings.rows_for_width = 1;
  if (read_book(make_book, parts, settings, std::string_view::npos) !=
      read_book(make_book, parts, settings, 1 + data[0] % 70U))
    std::abort();
  return 0;
}

}  // namespace rowtree::fuzz
