// readCsv and inspectCsv: a table's records as frames for JavaScript, or as JSON Lines.
#include <cstdint>

#include "formats/json/row_writer.h"
#include "formats/objects/frame_writer.h"
#include "jobs/table_job.h"

namespace rowtree {
namespace {

template <class Writer>
class ReadTable : public TableJob {
 public:
  ReadTable(const Value& options, Ports& ports) : TableJob(options, ports), writer_(ports.output, ports.limits) {}

 protected:
  void adjust(table::Settings& settings) const override { settings.needs_doubles = true; }

 private:
  table::RowSink& sink() override { return writer_; }

  Writer writer_;
};

/// For records that JavaScript may yet reject.
class ReadWithPlaces final : public ReadTable<objects::FrameWriter> {
 public:
  using ReadTable::ReadTable;

 private:
  void adjust(table::Settings& settings) const override {
    ReadTable::adjust(settings);
    settings.includes_place = true;
  }
};

class InspectTable final : public ReadTable<objects::FrameWriter> {
 public:
  InspectTable(const Value& options, Ports& ports)
      : ReadTable(options, ports), preview_records_(static_cast<std::uint64_t>(options["previewRows"].integer())) {}

 private:
  void adjust(table::Settings& settings) const override {
    ReadTable::adjust(settings);
    settings.preview_records = preview_records_;
    settings.on_invalid_row = OnInvalidRow::list;
  }

  std::uint64_t preview_records_;
};

const JobKind kFrames{"read-csv-frames", make_job<ReadTable<objects::FrameWriter>>};
const JobKind kJsonLines{"read-csv", make_job<ReadTable<json::RowWriter>>};
const JobKind kWithPlaces{"read-csv-with-places", make_job<ReadWithPlaces>};
const JobKind kInspection{"inspect-csv", make_job<InspectTable>};

}  // namespace
}  // namespace rowtree
