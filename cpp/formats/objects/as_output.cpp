#include "formats/objects/frame_writer.h"
#include "pipeline/formats.h"

namespace rowtree::objects {
namespace {

std::unique_ptr<table::RowSink> open_sink(const Writing& writing) {
  return std::make_unique<FrameWriter>(*writing.out, writing.ports.limits);
}

void adjust(const Value& options, table::Settings& settings) {
  settings.needs_doubles = true;
  settings.includes_place = options["includePlace"].boolean();
  if (const Value& preview = options["previewRows"]; !preview.is_null()) {
    settings.preview_records = static_cast<std::uint64_t>(preview.integer());
    settings.on_invalid_row = OnInvalidRow::list;
  }
}

const WriterKind kKind{{.name = "objects", .open_sink = open_sink, .adjust = adjust, .nests = true}};

}  // namespace
}  // namespace rowtree::objects
