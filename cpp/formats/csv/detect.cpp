#include "formats/csv/detect.h"

#include <algorithm>
#include <compare>
#include <cstdint>
#include <functional>
#include <vector>

#include "base/hints.h"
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

/// What one dialect makes of the sample. A row of several cells is wide, and any other is lone.
struct Trial {
  /// Of the width above 1 that most rows have.
  Score score;
  std::uint32_t wide = 0;
  std::uint32_t lone_above = 0;
  /// Those below the first wide row, but for any notes at the end, which a blank line sets off.
  std::uint32_t lone_within = 0;
  bool first_wide_follows_gap = false;
  // The first wide rows are looked at closely. These count them, and those of them in which:
  std::uint32_t examined = 0;
  /// a space follows each delimiter,
  std::uint32_t spaced = 0;
  /// each delimiter is a comma inside a number,
  std::uint32_t numeric = 0;
  /// a cell is a number,
  std::uint32_t with_number = 0;
  /// each text is in quotes.
  std::uint32_t enclosed = 0;
};

constexpr std::uint32_t kMostExamined = 50;

/// Whether nearly all of the rows are so.
bool is_throughout(std::uint32_t rows, std::uint32_t of) { return rows > 0 && 5 * rows >= 4 * of; }

ROWTREE_APART bool has_quoted_cell(const Row& row) {
  std::size_t plain_size = row.cells.size() - 1;
  for (const PaddedView cell : row.cells) plain_size += cell.size();
  return plain_size < row.text.size();
}

/// Then they are likelier to be decimal marks than delimiters.
bool has_commas_only_in_numbers(std::string_view text) {
  for (std::size_t at = text.find(','); at != std::string_view::npos; at = text.find(',', at + 1)) {
    if (at == 0 || at + 1 == text.size() || !is_digit(text[at - 1]) || !is_digit(text[at + 1])) return false;
  }
  return true;
}

bool is_spaced(std::string_view text, std::string_view delimiter, std::size_t delimiters) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(delimiter, at)) != std::string_view::npos;) {
    at += delimiter.size();
    count += (at == text.size() && count > 0) || text.substr(at).starts_with(' ') ? 1 : 0;
  }
  return count >= delimiters;
}

bool is_number(std::string_view cell) {
  cell = trimmed(cell);
  return !cell.empty() && cell.find_first_not_of("0123456789.,:-") == std::string_view::npos;
}

bool is_enclosed(const Row& row, char quote) {
  // A cell with an escape in it lies outside the row's text.
  const auto is_quoted = [&](std::string_view cell) {
    const char* const start = row.text.data();
    const bool lies_in_text =
        !std::less<>()(cell.data(), start) && !std::less<>()(start + row.text.size(), cell.data());
    return !lies_in_text || (cell.data() != start && cell.data()[-1] == quote);
  };
  const auto may_stand = [&](std::string_view cell) {
    return cell.empty() || is_number(cell) || cell == "NULL" || is_quoted(cell);
  };
  return row.malformed_cell == 0 && row.text.contains(quote) && std::ranges::all_of(row.cells, may_stand);
}

ROWTREE_APART void examine(const Row& row, const Dialect& dialect, Trial& trial) {
  ++trial.examined;
  const bool is_money = row.cells.size() == 2 || std::ranges::all_of(row.cells.subspan(1), [](std::string_view cell) {
                          return cell.size() == 3 || (cell.size() > 3 && cell[3] == '.');
                        });
  trial.spaced += is_spaced(row.text, dialect.delimiter, row.cells.size() - 1) ? 1 : 0;
  trial.numeric += dialect.delimiter == "," && is_money && has_commas_only_in_numbers(row.text) ? 1 : 0;
  trial.with_number += std::ranges::any_of(row.cells, is_number) ? 1 : 0;
  trial.enclosed += dialect.quote == "'" && is_enclosed(row, '\'') ? 1 : 0;
}

/// `has_rival` says that the sample has another delimiter, beside which a comma may be a decimal mark.
ROWTREE_APART Trial try_dialect(Sample sample, const Dialect& dialect, bool has_rival = false) {
  Input input;
  input.append(sample.text);
  if (sample.is_whole) input.end();
  Row row;
  Scanner scanner(input, dialect, {.max_columns = kSampleBytes + 1}, row);
  Trial trial;
  std::vector<Score> by_width(2);
  const auto count = [&](std::size_t width, bool is_sound, bool is_quoted) {
    by_width.resize(std::max(by_width.size(), width + 1));
    by_width[width].sound += is_sound ? 1 : 0;
    by_width[width].quoted += is_quoted ? 1 : 0;
    ++by_width[width].all;
  };
  std::uint64_t last_line = 0;
  std::uint32_t notes = 0;
  try {
    while (scanner.next() == Status::row) {
      const bool follows_gap = last_line > 0 && row.line > last_line + 1;
      last_line = row.line;
      if (row.cells.size() == 1) {
        ++(trial.wide == 0 ? trial.lone_above : follows_gap || notes > 0 ? notes : trial.lone_within);
        continue;
      }
      if (trial.wide++ == 0) trial.first_wide_follows_gap = follows_gap;
      notes = 0;
      // Only a file with lone rows or other quotes or spaces needs more than its first row looked at.
      const bool may_be_odd = trial.wide == 1 || trial.lone_above > 0 || trial.spaced + trial.enclosed > 0;
      if (may_be_odd && trial.wide <= kMostExamined) examine(row, dialect, trial);
      if (has_rival && row.text.find_first_of(";\t|") != std::string_view::npos && has_commas_only_in_numbers(row.text))
        continue;
      count(row.cells.size(), row.malformed_cell == 0, !dialect.trim && has_quoted_cell(row));
    }
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the rows before an unclosed quote still count.
  }
  if (last_line == 0) count(scanner.open_cells(), true, false);
  if (by_width.size() > 2) trial.score = *std::max_element(by_width.begin() + 2, by_width.end());
  return trial;
}

struct Choice {
  Detection found;
  Trial trial;
};

/// The delimiter that gives the most rows one width above 1.
Choice choose_delimiter(Sample sample, const Dialect& given) {
  Choice best{.found = {.dialect = given}};
  if (!given.delimiter.empty()) return {best.found, try_dialect(sample, given)};
  best.found.dialect.delimiter = ",";
  Dialect dialect = given;
  for (const std::string_view candidate : {"\t", ";", "|", ","}) {
    if (candidate == given.quote || !sample.text.contains(candidate[0])) continue;
    dialect.delimiter = candidate;
    const Trial trial = try_dialect(sample, dialect, candidate == "," && best.trial.score.all > 0);
    const bool is_prose = is_throughout(trial.spaced, trial.examined) && best.trial.spaced == 0;
    if (trial.score > best.trial.score) {
      best = {{.dialect = dialect}, trial};
    } else if (trial.score == best.trial.score && trial.score.all > 0 && best.found.rival.empty() && !is_prose) {
      best.found.rival = candidate;
    }
  }
  return best;
}

enum class Columns : std::uint8_t { several, one, either };

/// Lone rows are titles only above a table of several rows. A delimiter that a space follows, or a comma in a number,
/// is as likely to be part of a value.
Columns count_columns(const Trial& trial) {
  if (trial.wide == 0) return trial.score.all > 0 ? Columns::several : Columns::one;
  const bool is_prose = trial.spaced == trial.examined;
  const bool may_be_values = is_prose || trial.numeric == trial.examined;
  if (trial.lone_above == 0) return is_prose && trial.lone_within > trial.wide ? Columns::one : Columns::several;
  if (trial.lone_within >= trial.wide) return Columns::one;
  if (trial.first_wide_follows_gap && (trial.wide > 1 || !may_be_values)) return Columns::several;
  if (trial.wide == 1) return Columns::one;
  if (!may_be_values || (is_prose && trial.with_number > 0)) return Columns::several;
  return is_prose && trial.lone_above == 1 && trial.lone_within == 0 ? Columns::either : Columns::one;
}

/// Whether several spaces in a row are one delimiter, and have no empty cells between them.
bool is_aligned(Sample sample, Dialect dialect) {
  if (!sample.text.contains("  ")) return false;
  const std::uint32_t plain = try_dialect(sample, dialect).score.sound;
  dialect.trim = true;
  return try_dialect(sample, dialect).score.sound >= plain;
}

/// What the first rows show when they are split at spaces.
struct Words {
  std::size_t width = 0;
  std::uint32_t rows = 0;
  /// Of the first row's width.
  std::uint32_t alike = 0;
  /// The columns that have only numbers below the first row.
  std::size_t numeric = 0;
  bool has_header = true;
  /// The first row may be one name, as "Unit price" is, or surely is one, as "Date of birth" is.
  bool may_be_phrase = false;
  bool is_phrase = false;
  bool has_quotes = false;
  bool has_decimals = false;
  /// As a telephone number or an account's has.
  bool has_groups = false;

  void take_first(const Row& row) {
    width = row.cells.size();
    const auto is_small = [](std::string_view cell) { return !cell.empty() && to_lower(cell.front()) == cell.front(); };
    for (const std::string_view cell : row.cells) {
      has_header = has_header && !is_number(cell);
      may_be_phrase = may_be_phrase || is_small(cell) != is_small(row.cells.front());
      is_phrase = is_phrase || find_word("of|and|per|de|du|der|und|van|", cell) >= 0;
    }
  }
};

ROWTREE_APART Words split_at_spaces(Sample sample, const Dialect& dialect) {
  Input input;
  input.append(sample.text);
  if (sample.is_whole) input.end();
  Row row;
  Scanner scanner(input, dialect, {.max_columns = kSampleBytes + 1}, row);
  Words words;
  std::string is_numeric;
  try {
    while (words.rows < kMostExamined && scanner.next() == Status::row) {
      if (row.is_empty()) continue;
      if (words.rows++ == 0) words.take_first(row);
      // R writes no name above the column of row names.
      const bool is_quoted = row.text.starts_with(dialect.quote) || row.text.contains(" " + dialect.quote);
      if (words.rows == 2 && is_quoted && row.cells.size() == words.width + 1) ++words.width;
      if (row.cells.size() != words.width || row.malformed_cell != 0) continue;
      words.has_quotes = words.has_quotes || (is_quoted && !dialect.quote.empty());
      if (words.alike++ == 0) continue;
      is_numeric.resize(words.width, 1);
      for (std::size_t column = 0; column < words.width; ++column) {
        const std::string_view cell = row.cells[column];
        if (cell.empty()) continue;
        const bool is_plain = is_number(cell) && !cell.contains(':') && cell.find('-', 1) == std::string_view::npos;
        if (!is_plain && cell != "NA") is_numeric[column] = 0;
        words.has_decimals = words.has_decimals || (is_plain && cell.contains('.'));
        words.has_groups =
            words.has_groups || (cell.size() > 1 && is_digit(cell[1]) && (cell[0] == '0' || cell[0] == '+'));
      }
    }
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the rows before an unclosed quote still count.
  }
  words.numeric = static_cast<std::size_t>(std::ranges::count(is_numeric, 1));
  return words;
}

/// Names, addresses and dates have spaces too, so these separate cells only where rows agree in more than their count.
Columns count_columns(const Words& words) {
  if (words.width < 2 || words.alike < 2 || !is_throughout(words.alike, words.rows)) return Columns::one;
  const bool is_even = words.alike == words.rows;
  if (words.has_quotes && is_even) return Columns::several;
  const bool has_measures = words.numeric == words.width && words.has_decimals;
  if (has_measures && is_even) return Columns::several;
  if (words.is_phrase || (words.may_be_phrase && words.width == 2)) return Columns::one;
  if (!words.has_header) return words.numeric > 1 && !words.has_groups ? Columns::either : Columns::one;
  if (words.numeric == 0) return words.width > 2 && words.rows > 2 && is_even ? Columns::either : Columns::one;
  if (words.width == 2 && words.has_groups) return Columns::one;
  return words.width > 2 && is_even && !words.may_be_phrase && !words.has_groups ? Columns::several : Columns::either;
}

/// For a file in which no usual delimiter separates cells.
Detection with_spaces_or_none(Sample sample, Dialect dialect) {
  Dialect spaced = dialect;
  spaced.delimiter = " ";
  if (dialect.detects_trim) spaced.trim = is_aligned(sample, spaced);
  const Columns columns = dialect.quote == " " ? Columns::one : count_columns(split_at_spaces(sample, spaced));
  if (columns != Columns::one) return {spaced, columns == Columns::either ? kNoDelimiter : ""};
  dialect.delimiter = kNoDelimiter;
  return {dialect};
}

bool may_have_single_quotes(std::string_view start) {
  for (std::size_t at = start.find('\''); at != std::string_view::npos; at = start.find('\'', at + 1)) {
    if (at == 0 || std::string_view("\r\n\t;|,").contains(start[at - 1])) return true;
  }
  return false;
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

bool may_need_sample(std::string_view line, const Dialect& dialect) {
  return (dialect.detects_quote && may_have_single_quotes(line)) ||
         (dialect.detects_trim && (dialect.delimiter == " " || line.contains(dialect.delimiter + " ")));
}

Detection detect_dialect(Sample sample, const Dialect& given, bool may_have_none) {
  constexpr std::size_t kStartBytes = 1024;
  Choice best = choose_delimiter(sample, given);
  if (given.detects_quote && given.delimiter != "'" && may_have_single_quotes(sample.text.substr(0, kStartBytes))) {
    Dialect single = given;
    single.quote = single.escape = "'";
    single.trim = given.trim || (given.detects_trim && best.trial.spaced > 0);
    const Choice other = choose_delimiter(sample, single);
    if (is_throughout(other.trial.enclosed, other.trial.examined) && other.trial.score.sound >= best.trial.score.sound)
      best = other;
    best.found.dialect.trim = given.trim;
  }
  Detection& found = best.found;
  const Columns columns = may_have_none && given.delimiter.empty() ? count_columns(best.trial) : Columns::several;
  if (columns == Columns::one) return with_spaces_or_none(sample, found.dialect);
  if (given.detects_trim && given.delimiter == " ") found.dialect.trim = is_aligned(sample, found.dialect);
  if (columns == Columns::either) found.rival = kNoDelimiter;
  if (given.detects_trim && is_throughout(best.trial.spaced, best.trial.examined)) found.dialect.trim = true;
  return found;
}

}  // namespace rowtree::csv
