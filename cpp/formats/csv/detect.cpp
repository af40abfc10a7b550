#include "formats/csv/detect.h"

#include <algorithm>
#include <compare>
#include <cstdint>
#include <vector>

#include "base/text.h"
#include "base/utf8.h"
#include "formats/csv/scanner.h"

namespace rowtree::csv {
namespace {

/// Counts of the rows that have one width, the weightiest first.
struct Score {
  std::uint32_t sound = 0;
  std::uint32_t all = 0;
  /// Settles `1,"a;b"`: with a semicolon the quotes would be stray.
  std::uint32_t quoted = 0;
  auto operator<=>(const Score&) const = default;
};

[[gnu::noinline]] bool has_quoted_cell(const Row& row) {
  std::size_t plain_size = row.cells.size() - 1;
  for (const PaddedView cell : row.cells) plain_size += cell.size();
  return plain_size < row.text.size();
}

/// Then they are likelier to be decimal marks than delimiters.
bool has_commas_only_in_numbers(std::string_view sample) {
  for (std::size_t at = sample.find(','); at != std::string_view::npos; at = sample.find(',', at + 1)) {
    if (at == 0 || !is_digit(sample[at - 1]) || (at + 1 < sample.size() && !is_digit(sample[at + 1]))) return false;
  }
  return true;
}

[[gnu::noinline]] Score score(std::string_view sample, bool is_whole, const Dialect& dialect) {
  Input input;
  input.append(sample);
  if (is_whole) input.end();
  Row row;
  Scanner scanner(input, dialect, {.max_columns = kSampleBytes + 1}, row);
  std::vector<Score> by_width(2);
  const auto count = [&](std::size_t width, bool is_sound, bool is_quoted) {
    by_width.resize(std::max(by_width.size(), width + 1));
    by_width[width].sound += is_sound ? 1 : 0;
    by_width[width].quoted += is_quoted ? 1 : 0;
    ++by_width[width].all;
  };
  bool has_rows = false;
  try {
    for (; scanner.next() == Status::row; has_rows = true) {
      count(row.cells.size(), row.malformed_cell == 0, !dialect.trim && has_quoted_cell(row));
    }
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the rows before an unclosed quote still count.
  }
  if (!has_rows) count(scanner.open_cells(), true, false);
  return by_width.size() > 2 ? *std::max_element(by_width.begin() + 2, by_width.end()) : Score{};
}

}  // namespace

std::optional<SeparatorLine> find_separator_line(std::string_view start, bool is_whole) {
  constexpr std::size_t kLongestLine = 1024;
  constexpr std::string_view kWord = "sep=";
  const std::size_t quotes = start.starts_with('"') ? 1 : 0;
  const auto same_letter = [](char byte, char wanted) {
    return byte == wanted || (wanted != '=' && byte + 0x20 == wanted);
  };
  const std::string_view word = start.substr(quotes, kWord.size());
  if (!std::ranges::equal(word, kWord.substr(0, word.size()), same_letter)) return SeparatorLine{};

  const std::size_t end = start.substr(0, kLongestLine).find_first_of("\r\n");
  if (end == std::string_view::npos && start.size() >= kLongestLine) return SeparatorLine{};
  if (!is_whole && (end == std::string_view::npos || start.substr(end) == "\r")) return std::nullopt;
  std::string_view rest = start.substr(0, end).substr(quotes + word.size());
  if (rest.empty() || rest[0] == '"') return SeparatorLine{};

  const std::string_view typed = rest.substr(0, rest.starts_with("\\t") ? 2 : utf8::sequence_length(rest[0]));
  const std::string_view delimiter = typed == "\\t" ? "\t" : typed;
  rest.remove_prefix(typed.size());
  if (quotes > 0 && rest.starts_with('"')) rest.remove_prefix(1);
  // A spreadsheet that saves the line again pads it to the table's width.
  while (rest.starts_with(delimiter)) rest.remove_prefix(delimiter.size());
  if (!rest.empty()) return SeparatorLine{};
  const std::size_t size =
      end == std::string_view::npos ? start.size() : end + (start.substr(end, 2) == "\r\n" ? 2 : 1);
  return SeparatorLine{.delimiter = std::string(delimiter), .size = size};
}

Detection detect_delimiter(std::string_view sample, bool is_whole, const Dialect& dialect) {
  Detection found;
  Score best{};
  Dialect trial = dialect;
  for (const std::string_view candidate : {"\t", ";", "|", ","}) {
    if (candidate == dialect.quote || !sample.contains(candidate[0])) continue;
    trial.delimiter = candidate;
    const Score rows = score(sample, is_whole, trial);
    if (rows > best) {
      best = rows;
      found = {.delimiter = candidate, .rival = {}};
    } else if (rows == best && rows.all > 0 && found.rival.empty() &&
               !(candidate == "," && has_commas_only_in_numbers(sample))) {
      found.rival = candidate;
    }
  }
  return found;
}

}  // namespace rowtree::csv
