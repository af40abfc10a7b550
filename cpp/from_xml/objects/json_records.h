// The nested objects of object_writer.h as JSON text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "formats/json/printer.h"
#include "formats/objects/frame_writer.h"
#include "from_xml/objects/members.h"

namespace rowtree::objects {

/// In place of placing a value, `whole` ends a record or, after a text, makes that text the member's key.
enum class Placing : std::uint8_t { alone, first_item, next_item, whole };

class JsonRecords {
 public:
  JsonRecords(json::Printer printer, Members& members) : printer_(std::move(printer)), members_(&members) {}

  /// A complete record, whose parts `keep_text`.
  void write(const FrameParts& record);
  [[nodiscard]] json::Printer& printer() { return printer_; }

 private:
  /// The items of an array need not be side by side in the XML, so a record is linked up before it is written.
  struct Node {
    FrameParts::Tag tag = FrameParts::Tag::blank;
    Placing placing = Placing::alone;
    select::Id member = 0;
    PaddedView text;
    /// Nodes are numbered from the record's, so 0 is none.
    std::uint32_t first_property = 0;
    std::uint32_t last_property = 0;
    std::uint32_t next_property = 0;
    std::uint32_t next_item = 0;
  };
  /// The property being written, and which of its items.
  struct Place {
    std::uint32_t property = 0;
    std::uint32_t item = 0;
  };

  void link(const FrameParts& record);
  void place(std::uint32_t node, std::uint32_t word);
  Place begin_property(std::uint32_t property);
  void write_scalar(const Node& node);

  json::Printer printer_;
  Members* members_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> open_;
  std::vector<Place> places_;
  /// By member: its latest node, and its escaped key.
  std::vector<std::uint32_t> latest_;
  std::vector<Buffer> keys_;
};

}  // namespace rowtree::objects
