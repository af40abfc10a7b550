// Speed: warm
#include "formats/csv/reader.h"

#include <algorithm>
#include <string>
#include <utility>

#include "formats/csv/detect.h"
#include "formats/csv/formula_guard.h"

namespace rowtree::csv {
namespace {

std::size_t occurrences(std::string_view text, std::string_view token) {
  std::size_t count = 0;
  for (std::size_t at = text.find(token); at != std::string_view::npos; at = text.find(token, at + token.size()))
    ++count;
  return count;
}

/// The value of `lineEnding` that reads such a file.
const char* ending_name(std::string_view ending) {
  if (ending == "\r\n") return "crlf";
  if (ending == "\r") return "cr";
  return ending == "\n" ? "lf" : "first";
}

PaddedView without_inner_guards(PaddedView cell, Buffer& room) {
  std::size_t guard = find_inner_guard(cell, 0);
  if (guard == std::string_view::npos) return cell;
  for (std::size_t from = 0; from < cell.size(); guard = std::min(find_inner_guard(cell, from), cell.size())) {
    room.append(cell.substr(from, guard - from));
    from = guard + 1;
  }
  return room.view();
}

/// What `="007"` or a guarded `'=1+1` or `x;'=1+1` stands for, which may lie in `room`. Any other cell is given back.
PaddedView without_escape(PaddedView cell, Buffer& room) {
  if (cell.size() < 2) return cell;
  cell = without_inner_guards(cell, room);
  if (cell[0] == '\'' && looks_like_formula(cell.substr(1))) return cell.slice(1, cell.size() - 1);
  const bool is_text_formula = cell.starts_with("=\"") && cell.find('"', 2) == cell.size() - 1;
  return is_text_formula ? cell.slice(2, cell.size() - 3) : cell;
}

}  // namespace

Reader::Reader(Input& input, Dialect dialect, const Limits& limits, Diagnostics diagnostics)
    : input_(&input), dialect_(std::move(dialect)), limits_(limits), diagnostics_(diagnostics) {}

Status Reader::next() {
  if (!scanner_ && !settle_dialect()) return Status::need_input;
  const Status read = scanner_->next();
  if (read == Status::end) report_end();
  if (read != Status::row) return read;
  if (rows_to_check_ > 0) check_first_rows(row());
  if (scanner_->take_inner_quotes() || rows_to_search_ > 0) see_to_formulas();
  return read;
}

[[gnu::noinline]] void Reader::see_to_formulas() {
  Row& row = current();
  if (dialect_.unescapes_formulas) {
    unescaped_.resize(row.cells.size());
    rewritten_.clear();
    for (std::size_t at = 0; at < row.cells.size(); ++at) {
      Buffer room;
      unescaped_[at] = without_escape(row.cells[at], room);
      if (!room.empty()) rewritten_.push_back(std::move(room));
    }
    row.cells = unescaped_;
    return;
  }
  const bool seeks_guards = rows_to_search_ > 0;
  if (seeks_guards) --rows_to_search_;
  for (const PaddedView cell : row.cells) {
    if (!seeks_guards && !cell.starts_with('=')) continue;
    Buffer room;
    const PaddedView meant = without_escape(cell, room);
    if (meant.size() == cell.size()) continue;
    if (std::exchange(has_warned_of_formulas_, true)) return;
    diagnostics_.warn("CSV_ESCAPED_FORMULAS", row.line,
                      {"cells such as ", excerpt(cell), " are written for a spreadsheet, and were kept as they are"},
                      {Remedy("unescapeFormulas", true, concat({"reads that one as ", excerpt(meant)}))});
  }
}

[[gnu::noinline]] bool Reader::settle_dialect() {
  const std::string_view start = input_->window();
  const bool can_grow = !input_->at_end() && !input_->is_broken();
  const std::optional<SeparatorLine> hint = find_separator_line(start, !can_grow);
  if (!hint) return false;
  if (dialect_.delimiter.empty()) {
    dialect_.delimiter = hint->delimiter;
    if (hint->size == 0) {
      if (can_grow && start.size() <= kSampleBytes) return false;
      const bool is_whole = input_->at_end() && start.size() <= kSampleBytes;
      const Detection found = detect_delimiter(start.substr(0, kSampleBytes), is_whole, dialect_);
      dialect_.delimiter = found.delimiter;
      if (!found.rival.empty()) {
        diagnostics_.warn(
            "CSV_DELIMITER_AMBIGUOUS", 0,
            {excerpt(found.delimiter), " and ", excerpt(found.rival), " fit equally well, and the first was taken"},
            {Remedy("delimiter", found.delimiter, "confirms that"),
             Remedy("delimiter", found.rival, "takes the other")});
      }
    }
    diagnostics_.detect("delimiter", dialect_.delimiter);
  } else if (!has_begun_ && hint->size > 0 && hint->delimiter != dialect_.delimiter) {
    diagnostics_.warn(
        "CSV_DELIMITER_OVERRULED", 1,
        {"the file says sep=", excerpt(hint->delimiter), ", but is read with ", excerpt(dialect_.delimiter)},
        {Remedy("delimiter", hint->delimiter, "reads it as it says")});
  }
  if (!std::exchange(has_begun_, true) && dialect_.quote.empty() && !dialect_.escape.empty()) {
    diagnostics_.warn(
        {.code = "OPTION_UNUSED", .cause = "applies inside quotes, and quoting is off", .subject = "escape"});
  }
  input_->consume(hint->size);
  scanner_.emplace(*input_, dialect_, limits_, current(), hint->size > 0 ? 2 : 1);
  return true;
}

[[gnu::noinline]] void Reader::check_first_rows(const Row& row) {
  --rows_to_check_;
  if (dialect_.line_ending != LineEnding::given && !scanner_->first_ending().empty()) {
    diagnostics_.detect("lineEnding", ending_name(scanner_->first_ending()));
  }
  const std::size_t gaps = row.cells.size() - 1;
  if (dialect_.trim || gaps == 0 || occurrences(row.text, dialect_.delimiter) != gaps) return;
  if (occurrences(row.text, dialect_.delimiter + " ") != gaps) return;
  diagnostics_.warn("CSV_SPACE_AFTER_DELIMITER", row.line,
                    {"a space follows each delimiter, and is kept as part of the cell"},
                    {Remedy("trim", true, "removes such spaces")});
  rows_to_check_ = 0;
}

[[gnu::noinline]] void Reader::report_end() {
  if (scanner_->has_mixed_rare_ending()) {
    diagnostics_.warn("CSV_MIXED_LINE_ENDINGS", 0,
                      {"the first line ends in a form feed, NEL, LS or PS, and others in CR or LF"},
                      {Remedy("lineEnding", "set to lf, crlf or cr reads the first as text")});
  }
  if (scanner_->has_end_mark()) diagnostics_.warn("CSV_END_MARK", 0, {"the file ends in Ctrl-Z, which was ignored"});
  if (scanner_->comments() > 0) {
    diagnostics_.note("CSV_COMMENTS_SKIPPED", 0, {"skipped ", counted(scanner_->comments(), "comment line")});
  }
  diagnostics_ = diagnostics_.for_repeat();
}

Fault Reader::describe_malformed(const Row& row) const {
  const std::string_view cell = row.cells[row.malformed_cell - 1];
  if (!dialect_.has_multiline_cells && occurrences(cell, dialect_.quote) % 2 == 1 &&
      row.malformed_cell == row.cells.size()) {
    return {.code = "CSV_UNCLOSED_QUOTE",
            .cause = concat({"the quote that opens cell ", row.malformed_cell, " is not closed on its line"})};
  }
  Fault fault{.code = "CSV_TEXT_AFTER_QUOTE",
              .cause = concat({"cell ", row.malformed_cell,
                               " has text after its closing quote, as when a quote in it is not doubled"})};
  if (row.text.contains("\\" + dialect_.quote))
    fault.remedies.emplace_back("escape", "\\", "reads a quote after a backslash");
  return fault;
}

}  // namespace rowtree::csv
