// A sink that writes one XML document, of one table or of several files in turn.
#pragma once

#include <utility>

#include "base/backlog.h"
#include "pipeline/row_sink.h"

namespace rowtree {

class DocumentSink : public table::RowSink {
 public:
  explicit DocumentSink(Buffer& out) : backlog_(out) {}

  bool catch_up() final { return backlog_.catch_up(); }
  void begin_file() final { was_open_ = is_open_; }
  void undo_file() override { is_open_ = was_open_; }

 protected:
  Backlog& backlog() { return backlog_; }
  /// True once. The first `begin` opens the document, so that an input which fails at once leaves no output.
  bool opens_document() { return !std::exchange(is_open_, true); }

 private:
  Backlog backlog_;
  bool is_open_ = false;
  bool was_open_ = false;
};

}  // namespace rowtree
