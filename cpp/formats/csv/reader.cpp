// Speed: warm
#include "formats/csv/reader.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/hints.h"
#include "base/text.h"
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

PaddedView without_text_formula(PaddedView cell) {
  const bool is_text_formula = cell.starts_with("=\"") && cell.find('"', 2) == cell.size() - 1;
  return is_text_formula ? cell.slice(2, cell.size() - 3) : cell;
}

/// As in `callback({"id": 1})` and `const rows = [`.
bool opens_script(std::string_view line) {
  const std::size_t bracket = std::min(line.find_first_of("[{"), line.size());
  const std::string_view before = trimmed(line.substr(0, bracket));
  const std::string_view json = trimmed(line.substr(bracket));
  const auto is_in_name = [](char byte) {
    return is_letter(byte) || is_digit(byte) || std::string_view(" _$.").contains(byte);
  };
  return before.size() > 1 && (before.ends_with('(') || before.ends_with('=')) &&
         std::ranges::all_of(before.substr(0, before.size() - 1), is_in_name) &&
         (json.size() == 1 || json.starts_with("[{") || json.starts_with("{\""));
}

/// A server may print a warning above its XML, or send its JSON as a script.
ROWTREE_COLD void refuse_wrapped_tree(const Row& row) {
  const bool is_xml = row.cells.size() == 1 && row.text.starts_with("<?xml ");
  if (!is_xml && (row.line > 1 || !opens_script(row.text))) return;
  fail("SOURCE_FORMAT", row.position(),
       {is_xml ? "this is XML below other text; delete the lines above this one"
               : "this is JSON inside a script; delete what stands outside its brackets"},
       {Remedy("inputFormat", "csv", "reads it as CSV anyway")});
}

/// What `="007"` or a guarded `'=1+1` or `x;'=1+1` stands for, which may lie in `room`. Any other cell is given back.
PaddedView without_escape(PaddedView cell, Buffer& room) {
  if (cell.size() < 2) return cell;
  cell = without_inner_guards(cell, room);
  if (cell[0] == '\'' && looks_like_formula(cell.substr(1))) return cell.slice(1, cell.size() - 1);
  return without_text_formula(cell);
}

}  // namespace

Reader::Reader(Input& input, Dialect dialect, const Limits& limits, Diagnostics diagnostics)
    : input_(&input), dialect_(std::move(dialect)), limits_(limits), diagnostics_(diagnostics) {}

void Reader::keep_as_written() {
  is_verbatim_ = true;
  dialect_.detects_quote = dialect_.detects_trim = dialect_.unwraps_text_formulas = false;
}

Status Reader::next() {
  if (!scanner_ && !settle_dialect()) return Status::need_input;
  const Status read = scanner_->next();
  if (read == Status::end) report_end();
  if (read != Status::row) return read;
  if (rows_to_check_ > 0) check_first_rows(row());
  if (scanner_->take_inner_quotes() || rows_to_search_ > 0) see_to_formulas();
  return read;
}

ROWTREE_APART void Reader::see_to_formulas() {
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
  const bool may_hold_one = seeks_guards
                                ? row.text.contains('=') || row.text.contains('\'')
                                : std::ranges::any_of(row.cells, [](PaddedView cell) { return cell.starts_with('='); });
  if (!may_hold_one) return;
  const auto is_wrapped = [](PaddedView cell) { return without_text_formula(cell).size() < cell.size(); };
  if (const auto wrapped = std::ranges::find_if(row.cells, is_wrapped);
      dialect_.unwraps_text_formulas && wrapped != row.cells.end()) {
    if (!std::exchange(has_noted_unwrapping_, true)) {
      diagnostics_.warn("CSV_TEXT_FORMULAS_READ", row.line,
                        {"cells such as ", excerpt(*wrapped),
                         " were read as a spreadsheet shows them: ", excerpt(without_text_formula(*wrapped))},
                        {Remedy("unescapeFormulas", false, "keeps them as they are")});
    }
    unescaped_.resize(row.cells.size());
    std::ranges::transform(row.cells, unescaped_.begin(), without_text_formula);
    row.cells = unescaped_;
  }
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

ROWTREE_APART bool Reader::settle_dialect() {
  const std::string_view start = input_->window();
  const bool can_grow = !input_->at_end() && !input_->is_broken();
  const std::optional<SeparatorLine> hint = find_separator_line(start, !can_grow);
  if (!hint) return false;
  const bool is_given = !dialect_.delimiter.empty();
  if (!has_begun_) {
    Dialect before = dialect_;
    if (!is_given) dialect_.delimiter = hint->delimiter;
    if (!detect(start.substr(hint->size), can_grow)) {
      dialect_ = std::move(before);
      return false;
    }
    if (is_given && hint->size > 0 && hint->delimiter != dialect_.delimiter) {
      diagnostics_.warn(
          "CSV_DELIMITER_OVERRULED", 1,
          {"the file says sep=", excerpt(hint->delimiter), ", but is read with ", excerpt(dialect_.delimiter)},
          {Remedy("delimiter", hint->delimiter, "uses the file's own delimiter")});
    }
    // A single column can be read with any delimiter that it lacks.
    const bool has_one_column = dialect_.delimiter == kNoDelimiter;
    if (!is_given && !has_one_column) diagnostics_.detect("delimiter", dialect_.delimiter);
  }
  if (!std::exchange(has_begun_, true) && dialect_.quote.empty() && !dialect_.escape.empty()) {
    diagnostics_.warn(
        {.code = "OPTION_UNUSED", .cause = "applies inside quotes, and quoting is off", .subject = "escape"});
  }
  input_->consume(hint->size);
  scanner_.emplace(*input_, dialect_, limits_, current(), hint->size > 0 ? 2 : 1);
  return true;
}

bool Reader::detect(std::string_view start, bool can_grow) {
  const std::string_view text = start.substr(0, kSampleBytes);
  const bool has_sample = !can_grow || start.size() > kSampleBytes;
  if (!dialect_.delimiter.empty()) {
    if (!dialect_.detects_quote && !dialect_.detects_trim) return true;
    const std::size_t line_end = text.find_first_of("\r\n");
    if (line_end == std::string_view::npos && !has_sample) return false;
    if (!may_need_sample(text.substr(0, line_end), dialect_)) return true;
  }
  if (!has_sample) return false;
  Detection found = detect_dialect({text, input_->at_end() && start.size() <= kSampleBytes}, dialect_, !is_verbatim_);
  const Dialect given = std::exchange(dialect_, std::move(found.dialect));
  if (!found.rival.empty()) report_rival(found.rival, text);
  if (dialect_.quote != given.quote) diagnostics_.detect("quote", dialect_.quote);
  if (dialect_.trim != given.trim) {
    diagnostics_.detect("trim", true);
    diagnostics_.warn("CSV_SPACE_AFTER_DELIMITER", 0,
                      {dialect_.delimiter == " " ? "spaces align the columns" : "a space follows each delimiter",
                       ", so the cells were trimmed"},
                      {Remedy("trim", false, "keeps the spaces")});
  }
  return true;
}

void Reader::report_rival(std::string_view rival, std::string_view sample) const {
  const std::string_view taken = dialect_.delimiter;
  if (rival == kNoDelimiter) {
    const std::string_view absent = !sample.contains('\t') ? "\t" : !sample.contains('|') ? "|" : "\x1F";
    std::vector remedies{Remedy("delimiter", absent, "reads one column"), Remedy("delimiter", taken, "reads a table")};
    if (taken == " ") std::ranges::reverse(remedies);
    diagnostics_.warn("CSV_DELIMITER_UNCLEAR", 0,
                      {"this could be one column with ", excerpt(taken), " in its values, or a table",
                       taken == " " ? "" : " below a title"},
                      remedies);
    return;
  }
  diagnostics_.warn(is_verbatim_ ? "CSV_DELIMITER_AMBIGUOUS" : "CSV_DELIMITER_UNCLEAR", 0,
                    {excerpt(taken), " and ", excerpt(rival), " fit equally well as the delimiter",
                     is_verbatim_ ? ", and the first was taken" : ""},
                    {Remedy("delimiter", taken, "takes the first"), Remedy("delimiter", rival, "takes the other")});
}

ROWTREE_APART void Reader::check_first_rows(const Row& row) {
  --rows_to_check_;
  if (dialect_.may_be_other_format) refuse_wrapped_tree(row);
  if (dialect_.line_ending != LineEnding::given && !scanner_->first_ending().empty()) {
    diagnostics_.detect("lineEnding", ending_name(scanner_->first_ending()));
  }
  const std::size_t gaps = row.cells.size() - 1;
  if (!is_verbatim_ || dialect_.trim || gaps == 0 || occurrences(row.text, dialect_.delimiter) != gaps) return;
  if (occurrences(row.text, dialect_.delimiter + " ") != gaps) return;
  diagnostics_.warn("CSV_SPACE_AFTER_DELIMITER", row.line,
                    {"a space follows each delimiter, and is kept as part of the cell"},
                    {Remedy("trim", true, "removes such spaces")});
  rows_to_check_ = 0;
}

ROWTREE_APART void Reader::report_end() {
  if (const std::string_view rival = scanner_->rival_ending(); !rival.empty()) {
    diagnostics_.warn(is_verbatim_ ? "CSV_MIXED_LINE_ENDINGS" : "CSV_LINE_ENDING_UNCLEAR", 0,
                      {"the first line ends in a form feed, NEL, LS or PS, and others in CR or LF"},
                      {Remedy("lineEnding", ending_name(rival), "reads the first as text")});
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
