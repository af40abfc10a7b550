#include <algorithm>
#include <cstdint>
#include <optional>

#include "formats/xlsx/workbook_reader.h"
#include "pipeline/formats.h"

namespace rowtree::xlsx {
namespace {

ReadSettings read_settings(const Reading& reading) {
  const Value& options = reading.options;
  const Value sheet = reading.table.empty() ? options["sheet"] : Value(reading.table);
  ReadSettings settings{.prefers_position = sheet.kind() == Value::Kind::integer};
  if (!sheet.is_null()) settings.sheet = settings.prefers_position ? concat({sheet.integer()}) : concat({sheet.text()});
  for (const Value& value : options["nullValues"].items()) settings.null_values.emplace_back(value.text());
  const Value& sample = options["sampleRows"];
  const std::int64_t rows = sample.text() == "all" ? INT32_MAX : std::min<std::int64_t>(sample.integer(), INT32_MAX);
  settings.rows_for_width = std::max(settings.rows_for_width, static_cast<std::size_t>(rows));
  return settings;
}

class SheetRows final : public table::RowSource {
 public:
  SheetRows(const Reading& reading, ReadSettings settings) : reading_(reading), settings_(std::move(settings)) {
    open(reading.diagnostics);
  }

  Status next() override {
    for (;;) {
      const Status read = reader_->next();
      if (read == Status::row) current() = reader_->row();
      if (read != Status::need_input && read != Status::rewind) return read;
      Part& part = **std::ranges::find(parts_, &reader_->input(), [](const auto& each) { return &each->input(); });
      if (read == Status::need_input) return part.need_input();
      part.rewind();
    }
  }

  void restart() override { open(reading_.diagnostics.for_repeat()); }
  [[nodiscard]] bool is_ragged() const override { return true; }
  [[nodiscard]] std::string place(std::uint64_t line, std::size_t column) const override {
    return concat({reader_->sheet_name(), "!", column_letters(column), line});
  }
  [[nodiscard]] const WorkbookReader& reader() const { return *reader_; }

 private:
  void open(Diagnostics diagnostics) {
    reader_.reset();
    parts_.clear();
    Package package;
    const Parts& parts = reading_.parts();
    for (const std::string& name : parts.names())
      package.add(name, parts_.emplace_back(parts.open(parts_.size()))->input());
    reader_.emplace(std::move(package), settings_, reading_.ports.limits, reading_.ports.budget, diagnostics);
  }

  Reading reading_;
  ReadSettings settings_;
  std::vector<std::unique_ptr<Part>> parts_;
  std::optional<WorkbookReader> reader_;
};

std::unique_ptr<table::RowSource> open_rows(const Reading& reading) {
  return std::make_unique<SheetRows>(reading, read_settings(reading));
}

Status list_tables(const Reading& reading, std::vector<std::string>& names) {
  std::shared_ptr<void>& shared = reading.parts().shared;
  const Reading quiet{reading.options, reading.ports, reading.input, reading.diagnostics.for_repeat()};
  if (!shared) shared = std::make_shared<SheetRows>(quiet, ReadSettings());
  SheetRows& rows = *static_cast<SheetRows*>(shared.get());
  if (rows.next() == Status::need_input) return Status::need_input;
  names = rows.reader().visible_sheets();
  shared.reset();
  return Status::end;
}

const ReaderKind kKind{{.name = "xlsx", .open_rows = open_rows, .list_tables = list_tables}};

}  // namespace
}  // namespace rowtree::xlsx
