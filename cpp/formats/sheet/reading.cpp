#include "formats/sheet/reading.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "formats/sheet/choice.h"
#include "formats/sheet/settings.h"
#include "formats/sheet/sheet_source.h"

namespace rowtree::sheet {
namespace {

/// What a job's readers of one workbook share.
struct Shared {
  std::shared_ptr<Book> book;
  std::optional<SheetContents> contents;
};

Shared& shared_of(const Reading& reading, MakeBook make_book) {
  Parts& parts = reading.parts();
  if (!parts.shared)
    parts.shared = std::make_shared<Shared>(Shared{make_book(parts, reading.ports.limits, reading.ports.budget)});
  return *static_cast<Shared*>(parts.shared.get());
}

Settings read_settings(const Reading& reading) {
  const Value& options = reading.options;
  const Value sheet = reading.table.empty() ? options["sheet"] : Value(reading.table);
  Settings settings{.prefers_position = sheet.kind() == Value::Kind::integer,
                    .keeps_currencies = options["keepCurrencies"].boolean()};
  if (!sheet.is_null()) settings.sheet = settings.prefers_position ? concat({sheet.integer()}) : concat({sheet.text()});
  if (!options["range"].is_null()) settings.range = options["range"].text();
  if (!options["hidden"].is_null())
    settings.hidden = options["hidden"].text() == "skip" ? Hidden::skip : Hidden::include;
  for (const Value& value : options["nullValues"].items()) settings.null_values.emplace_back(value.text());
  const Value& sample = options["sampleRows"];
  const std::int64_t rows = sample.text() == "all" ? INT32_MAX : std::min<std::int64_t>(sample.integer(), INT32_MAX);
  settings.rows_for_width = std::max(settings.rows_for_width, static_cast<std::size_t>(rows));
  return settings;
}

}  // namespace

std::unique_ptr<table::RowSource> open_rows(const Reading& reading, MakeBook make_book) {
  return std::make_unique<SheetSource>(shared_of(reading, make_book).book, read_settings(reading), reading.diagnostics);
}

Status list_tables(const Reading& reading, MakeBook make_book, std::vector<std::string>& names) {
  auto& [book, contents] = shared_of(reading, make_book);
  if (book->open() == Status::need_input) return Status::need_input;
  if (!contents) contents.emplace(*book, SIZE_MAX);
  if (contents->run() == Status::need_input) return Status::need_input;
  for (const std::size_t number : contents->best()) {
    const Sheet& sheet = book->sheets[number];
    if (!sheet.is_hidden) names.push_back(sheet.table.empty() ? sheet.name : sheet.table);
  }
  contents->note_others(reading.diagnostics);
  return Status::end;
}

}  // namespace rowtree::sheet
