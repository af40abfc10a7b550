// Speed: warm
#include "jobs/convert/target.h"

#include <algorithm>
#include <utility>

#include "base/hints.h"

namespace rowtree {
namespace {

/// Writers reserve room by `most_bytes`, and pass over the values from `filled` on.
[[maybe_unused]] bool is_sound(const table::Record& record) {
  std::size_t bytes = 0;
  for (const PaddedView value : record.values) bytes += value.size();
  return record.row != nullptr && bytes <= record.most_bytes && record.filled <= record.values.size() &&
         std::ranges::all_of(record.values.subspan(record.filled), &PaddedView::empty);
}

}  // namespace

ROWTREE_COLD Target::Target(std::string name, const OutputFormat& format, Settings settings, Ports& ports)
    : name_(std::move(name)), format_(&format), settings_(settings), ports_(&ports) {}

ROWTREE_COLD void Target::open(const Value& options, std::shared_ptr<void>& shared) {
  if (settings_.is_named && !format_->is_package) named_output_ = &ports_->outputs.open(name_);
  Buffer* const out = settings_.is_named ? named_output_ : &ports_->output;
  sink_ = format_->open_sink({options, *ports_, name_, out, shared});
}

ROWTREE_COLD void Target::begin(const table::Shape& shape) {
  const bool is_first = !std::exchange(has_begun_, true) || format_->keeps_files_apart;
  if (settings_.selected.empty() && (!settings_.is_appended || format_->keeps_files_apart)) return sink_->begin(shape);
  if (format_->keeps_files_apart) common_ = {};
  if (common_.is_empty()) common_.add(shape);
  if (is_first) sink_->begin(common_.close(settings_.selected));
  arrangement_ = common_.arrangement_of(shape);
}

/// Measuring looks at every open output, which is too slow for each row.
bool Target::has_filled_outputs(const table::Record& record) {
  constexpr std::size_t kMarkupPerValue = 32;
  constexpr std::size_t kMeasuredAfter = kOutputChunkBytes / 16;
  unmeasured_ += record.most_bytes + (record.values.size() + 1) * kMarkupPerValue;
  if (unmeasured_ < kMeasuredAfter) return false;
  unmeasured_ = 0;
  return ports_->should_pause_outputs();
}

Status Target::write_records(table::Reader& reader) {
  const table::Record& record = reader.record();
  table::RowSink& sink = *sink_;
  Ports& ports = *ports_;
  const bool is_named = settings_.is_named;
  // Each call of a virtual function shows in the cells layout, and a small record in a roomy output leaves nothing.
  for (bool may_be_behind = true; (!may_be_behind || sink.catch_up()) && !ports.should_pause();) {
    may_be_behind = true;
    const Status next = reader.next();
    if (next == Status::row) [[likely]] {
      const table::Record& written = arrangement_ ? arrangement_->apply(record) : record;
      ROWTREE_ASSERT(has_begun_ && is_sound(written));
      sink.write(written);
      ++ports.report.counts.rows_written;
      if (is_named && has_filled_outputs(written)) break;
      may_be_behind = is_named || record.most_bytes >= kOutputChunkBytes || ports.should_pause();
    } else if (next == Status::shape) {
      begin(reader.shape());
    } else if (next != Status::dropped) {
      if (next == Status::end) sink.end_file();
      return next == Status::paused ? Status::dropped : next;
    }
  }
  return Status::paused;
}

Status Target::write(table::Reader& reader) {
  const std::uint64_t& count = ports_->report.counts.rows_written;
  const std::uint64_t before = count;
  try {
    const Status step = write_records(reader);
    sink_->flush();
    rows_written_ += count - before;
    return step;
  } catch (const Error&) {
    // The records before a fault come out wherever the chunks were cut.
    sink_->flush();
    throw;
  }
}

ROWTREE_COLD void Target::write_texts(std::string_view heading, std::span<const PaddedView> texts) {
  table::Shape shape{.types = std::vector<table::RecordType>(1), .has_headings = true};
  shape.types.front().fields.push_back({.name = std::string(heading), .column = 0});
  shape.types.front().imported = 1;
  common_.add(shape);
  sink_->begin(common_.close({}));
  for (const PaddedView& text : texts) {
    const table::Row row{.cells = {&text, 1}};
    sink_->write({.values = row.cells, .filled = 1, .most_bytes = text.size(), .row = &row});
  }
}

ROWTREE_COLD void Target::begin_file() {
  rows_before_file_ = rows_written_;
  had_begun_before_file_ = has_begun_;
  sink_->begin_file();
}

ROWTREE_COLD void Target::undo_file() {
  rows_written_ = rows_before_file_;
  has_begun_ = had_begun_before_file_;
  sink_->undo_file();
}

ROWTREE_COLD void Target::finish() {
  sink_->finish();
  if (named_output_ != nullptr) ports_->outputs.close(*named_output_);
}

}  // namespace rowtree
