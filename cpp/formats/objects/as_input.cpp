#include "formats/objects/row_frame_source.h"
#include "pipeline/formats.h"

namespace rowtree::objects {
namespace {

std::unique_ptr<table::RowSource> open_rows(const Reading& reading) {
  return std::make_unique<RowFrameSource>(reading.input, reading.ports.limits);
}

const ReaderKind kKind{{.name = "frames", .open_rows = open_rows}};

}  // namespace
}  // namespace rowtree::objects
