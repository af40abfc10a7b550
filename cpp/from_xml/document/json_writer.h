// A whole document as one JSON value, from which to_xml/tree makes the same document again.
#pragma once

#include <cstddef>
#include <vector>

#include "formats/json/printer.h"
#include "from_xml/document/shape.h"

namespace rowtree::document {

class JsonWriter {
 public:
  JsonWriter(json::Printer& printer, Shape& shape, const Limits& limits)
      : printer_(&printer), shape_(&shape), limits_(&limits) {}

  void begin_file() {
    open_.clear();
    text_.clear();
    epilog_.clear();
    is_document_open_ = false;
  }
  void start(xml::Reader& reader);
  void text(xml::Reader& reader);
  void end();
  void instruction(xml::Reader& reader);
  /// At the end of a file, and of each document in it.
  void close_document();

 private:
  struct Open {
    Id path = Shape::kDocument;
    Shape::Form form = Shape::Form::keyed;
    /// The path of the children whose array is open.
    Id list = select::kNone;
    /// An element is a string until it shows an attribute or a child.
    bool is_object = false;
    bool has_children = false;
  };

  void place(Open& parent, Id child, PaddedView name);
  void write_attributes(const xml::Reader& reader, Open& element);
  json::Printer& object_of(Open& element);
  void write_piece(const Open& element);
  [[noreturn]] void refuse_size(Position position) const;

  json::Printer* printer_;
  Shape* shape_;
  const Limits* limits_;
  std::vector<Open> open_;
  /// The text since the latest tag.
  Buffer text_;
  /// The processing instructions after the root, which stays open for them.
  Buffer epilog_;
  bool is_document_open_ = false;
  Buffer text_key_{"#text"};
  Buffer children_key_{"#children"};
  Buffer content_key_{"#content"};
};

}  // namespace rowtree::document
