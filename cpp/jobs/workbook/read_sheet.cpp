// A workbook's sheet as row frames, for a table job of another module. Each part of the workbook is a named input.
#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/ports.h"
#include "formats/objects/row_frames.h"
#include "formats/xlsx/workbook_reader.h"
#include "jobs/job.h"

namespace rowtree {
namespace {

xlsx::Package package_of(const Ports& ports) {
  xlsx::Package package;
  for (const auto& [path, input] : ports.other_inputs) package.add(path, *input);
  return package;
}

xlsx::ReadSettings read_settings(const Value& options) {
  const Value& sheet = options["sheet"];
  xlsx::ReadSettings settings{.prefers_position = sheet.kind() == Value::Kind::integer};
  if (!sheet.is_null()) settings.sheet = settings.prefers_position ? concat({sheet.integer()}) : concat({sheet.text()});
  for (const Value& value : options["nullValues"].items()) settings.null_values.emplace_back(value.text());
  const Value& sample = options["sampleRows"];
  const std::int64_t rows = sample.text() == "all" ? INT32_MAX : std::min<std::int64_t>(sample.integer(), INT32_MAX);
  settings.rows_for_width = std::max(settings.rows_for_width, static_cast<std::size_t>(rows));
  return settings;
}

class ReadSheet final : public Job {
 public:
  ReadSheet(const Value& options, Ports& ports)
      : ports_(&ports),
        reader_(package_of(ports), read_settings(options), ports.limits, ports.budget, ports.diagnostics()) {}

  Status run() override {
    while (!ports_->should_pause()) {
      const Status read = reader_.next();
      if (read == Status::need_input || read == Status::rewind) {
        ports_->current = &reader_.input();
        if (read == Status::need_input) return Status::need_input;
        // Each of many sheets would keep the room of its first chunk.
        reader_.input() = Input();
        return Status::rewind;
      }
      if (!std::exchange(has_begun_, true)) objects::write_table_frame(ports_->output, reader_.sheet_name());
      if (read == Status::end) return Status::end;
      objects::write_row_frame(ports_->output, reader_.row());
    }
    return Status::paused;
  }

 private:
  Ports* ports_;
  xlsx::WorkbookReader reader_;
  bool has_begun_ = false;
};

const JobKind kKind{"read-sheet", make_job<ReadSheet>};

}  // namespace
}  // namespace rowtree
