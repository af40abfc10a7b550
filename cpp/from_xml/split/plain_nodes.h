// The short way for the usual file, where nodes follow each other as siblings of one name: it checks and rewrites
// their source in one pass, with no events.
//
// It raises no error and keeps nothing between nodes. A node that is not plain (it is ill-formed, near a limit, spread
// over many chunks, or has a comment, an entity or a namespace declaration) is left unread for the reader and
// `NodeWriter`. Both ways must give the same bytes, which feeding a file whole and bytewise puts to the test.
#pragma once

#include <cstdint>

#include "base/buffer.h"
#include "base/limits.h"
#include "base/report.h"
#include "formats/xml/name_set.h"
#include "formats/xml/reader.h"

namespace rowtree::split {

class PlainNodes {
 public:
  PlainNodes(xml::Reader& reader, Buffer& out, const Limits& limits, Counts& counts)
      : reader_(reader), out_(out), limits_(limits), counts_(counts) {}

  enum class Stop : std::uint8_t { other_content, need_input, paused };

  /// After a node's `end`. `opening` is what its item has before the node's own attributes.
  void begin(PaddedView opening, bool keeps_blanks);
  /// Writes and counts the plain siblings of that name. Call it again until it stops at other content.
  Stop copy();

 private:
  class Copier;

  bool copy_one(PaddedView source);

  xml::Reader& reader_;
  Buffer& out_;
  const Limits& limits_;
  Counts& counts_;
  xml::NameSet attribute_names_;
  Buffer opening_;
  bool keeps_blanks_ = false;
  /// Where the latest attempt ended or gave up.
  const char* reached_ = nullptr;
  /// Since the latest wait for input.
  bool has_copied_ = false;
  Buffer character_;
};

}  // namespace rowtree::split
