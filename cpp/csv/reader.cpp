#include "csv/reader.h"

#include <algorithm>
#include <limits>
#include <string>
#include <utility>

#include "csv/detect.h"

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

}  // namespace

Reader::Reader(Context& context) : context_(&context), dialect_(Dialect::from(context.options)) {
  const std::int64_t footer_rows =
      std::min<std::int64_t>(context.options["footerRows"].integer(), std::numeric_limits<std::int32_t>::max());
  if (footer_rows > 0) footer_.emplace(static_cast<std::size_t>(footer_rows), context.limits.max_buffered_bytes);
}

[[gnu::noinline]] bool Reader::settle_dialect() {
  Input& input = context_->input;
  Report& report = context_->report;
  const std::string_view start = input.window();
  const bool can_grow = !input.at_end() && !input.is_broken();
  const std::optional<SeparatorLine> hint = find_separator_line(start, !can_grow);
  if (!hint) return false;
  if (dialect_.delimiter.empty()) {
    dialect_.delimiter = hint->delimiter;
    if (hint->size == 0) {
      if (can_grow && start.size() <= kSampleBytes) return false;
      const bool is_whole = input.at_end() && start.size() <= kSampleBytes;
      const Detection found = detect_delimiter(start.substr(0, kSampleBytes), is_whole, dialect_);
      dialect_.delimiter = found.delimiter;
      if (!found.rival.empty()) {
        report.warn("CSV_DELIMITER_AMBIGUOUS", 0,
                    {excerpt(found.delimiter), " and ", excerpt(found.rival),
                     " fit equally well, and the first was taken; set `delimiter` to be sure"});
      }
    }
    report.detected.set("delimiter", dialect_.delimiter);
  } else if (hint->size > 0 && hint->delimiter != dialect_.delimiter) {
    report.warn("CSV_DELIMITER_OVERRULED", 1,
                {"the file says sep=", excerpt(hint->delimiter), ", but `delimiter` is ", excerpt(dialect_.delimiter)});
  }
  if (dialect_.quote.empty() && !dialect_.escape.empty()) {
    report.warn("OPTION_UNUSED", 0, {"`escape` applies inside quotes, and `quote` is off"});
  }
  input.consume(hint->size);
  scanner_.emplace(input, dialect_, context_->limits, hint->size > 0 ? 2 : 1);
  return true;
}

void Reader::check_first_rows(const Row& row) {
  --rows_to_check_;
  Report& report = context_->report;
  if (dialect_.line_ending != LineEnding::given && !scanner_->first_ending().empty()) {
    report.detected.set("lineEnding", ending_name(scanner_->first_ending()));
  }
  const std::size_t gaps = row.cells.size() - 1;
  if (dialect_.trim || gaps == 0 || occurrences(row.text, dialect_.delimiter) != gaps) return;
  if (occurrences(row.text, dialect_.delimiter + " ") != gaps) return;
  report.warn("CSV_SPACE_AFTER_DELIMITER", row.line,
              {"a space follows each delimiter, and is kept as part of the cell; `trim` removes such spaces"});
  rows_to_check_ = 0;
}

Read Reader::scan() {
  const Read read = scanner_->next();
  if (read == Read::row && rows_to_check_ > 0) check_first_rows(scanner_->row());
  if (read == Read::end) report_end();
  return read;
}

Read Reader::next_with_care() {
  if (!scanner_ && !settle_dialect()) return Read::need_input;
  if (!footer_) {
    row_ = &scanner_->row();
    is_direct_ = rows_to_check_ == 0;
    return scan();
  }
  while ((row_ = footer_->release()) == nullptr) {
    if (const Read read = scan(); read != Read::row) return read;
    footer_->hold(scanner_->row());
  }
  return Read::row;
}

void Reader::report_end() {
  if (std::exchange(has_ended_, true)) return;
  Report& report = context_->report;
  if (scanner_->has_mixed_rare_ending()) {
    report.warn("CSV_MIXED_LINE_ENDINGS", 0,
                {"the first line ends in a form feed, NEL, LS or PS, and others in CR or LF; if the first is text, set "
                 "`lineEnding` to lf, crlf or cr"});
  }
  if (scanner_->comments() > 0) {
    report.log(Level::info, "CSV_COMMENTS_SKIPPED", 0, {"skipped ", counted(scanner_->comments(), "comment line")});
  }
  if (footer_)
    report.log(Level::info, "CSV_FOOTER_SKIPPED", 0, {"skipped ", counted(footer_->filled_rows(), "footer row")});
}

void reject_malformed(const Row& row, InvalidRows& invalid_rows) {
  const std::string reason =
      concat({"cell ", row.malformed_cell,
              " has text after its closing quote; a quote inside it must be doubled, or follow `escape`"});
  invalid_rows.reject({.code = "CSV_TEXT_AFTER_QUOTE", .position = row.position(), .text = row.text, .reason = reason});
}

}  // namespace rowtree::csv
