// Speed: warm
#include "from_xml/document/json_writer.h"

#include <utility>

#include "base/hints.h"

namespace rowtree::document {

using Form = Shape::Form;

json::Printer& JsonWriter::object_of(Open& element) {
  if (!std::exchange(element.is_object, true)) printer_->open('{');
  return *printer_;
}

/// Beside child elements, all else is indentation.
void JsonWriter::write_piece(const Open& element) {
  if (element.form == Form::mixed && !text_.empty()) printer_->text(text_.view());
  text_.clear();
}

void JsonWriter::place(Open& parent, Id child, PaddedView name) {
  json::Printer& printer = object_of(parent);
  if (!std::exchange(parent.has_children, true) && parent.form != Form::keyed) {
    printer.key((parent.form == Form::mixed ? content_key_ : children_key_).view()).open('[');
  }
  write_piece(parent);
  if (parent.form != Form::keyed) {
    printer.open('{');
    printer.key(name);
  } else if (parent.list != child) {
    if (parent.list != select::kNone) printer.close(']');
    printer.key(name);
    parent.list = (*shape_)[child].repeats ? child : select::kNone;
    if (parent.list != select::kNone) printer.open('[');
  }
}

void JsonWriter::write_attributes(const xml::Reader& reader, Open& element) {
  for (const xml::Binding& binding : reader.declarations()) {
    const Buffer name(concat({"xmlns", binding.prefix.empty() ? "" : ":", binding.prefix}));
    object_of(element).key(name.view(), '@').text(Buffer(reader.namespaces().uri(binding.id)).view());
  }
  for (const xml::Attribute& attribute : reader.attributes()) {
    object_of(element).key(attribute.name.qualified, '@').text(attribute.value);
  }
}

void JsonWriter::start(xml::Reader& reader) {
  const Id path = shape_->child(open_.empty() ? Shape::kDocument : open_.back().path, reader.name().qualified, reader);
  if (open_.empty()) {
    close_document();
    printer_->begin_record();
    printer_->open('{');
    printer_->key(reader.name().qualified);
  } else {
    place(open_.back(), path, reader.name().qualified);
  }
  open_.push_back({.path = path, .form = (*shape_)[path].form});
  // Only a key that holds an object is a root on the way back.
  if (open_.size() == 1) object_of(open_.back());
  if (open_.size() == 1 && !reader.prolog().empty())
    object_of(open_.back()).key(Buffer("#prolog").view()).text(Buffer(reader.prolog()).view());
  write_attributes(reader, open_.back());
}

void JsonWriter::text(xml::Reader& reader) {
  if (open_.back().has_children && open_.back().form != Form::mixed) return;
  text_.append(reader.text());
  if (text_.size() > limits_->max_record_bytes) refuse_size(reader.open_position(reader.depth() - 1));
}

ROWTREE_COLD void JsonWriter::instruction(xml::Reader& reader) {
  if (open_.empty()) {
    epilog_.append(concat({epilog_.empty() ? "" : "\n", "<?", reader.text(), "?>"}));
    if (epilog_.size() > limits_->max_record_bytes) refuse_size(reader.position());
    return;
  }
  const Instruction instruction(reader.text());
  Open& parent = open_.back();
  place(parent, shape_->child(parent.path, instruction.name.view(), reader), instruction.name.view());
  if (!instruction.is_empty_list) {
    printer_->text(instruction.data);
  } else if (parent.form != Form::keyed) {
    printer_->open('[');
    printer_->close(']');
  }
  if (parent.form != Form::keyed) printer_->close('}');
}

ROWTREE_COLD void JsonWriter::close_document() {
  if (!std::exchange(is_document_open_, false)) return;
  if (!epilog_.empty()) printer_->key(Buffer("#epilog").view()).text(epilog_.view());
  epilog_.clear();
  printer_->close('}');
  printer_->close('}');
  printer_->end_record();
}

ROWTREE_COLD void JsonWriter::refuse_size(Position position) const {
  fail("LIMIT_RECORD_BYTES", position, {"the element holds a text of more than ", limits_->max_record_bytes, " bytes"},
       {Remedy("maxRecordBytes", "raises the limit")});
}

void JsonWriter::end() {
  const Open& element = open_.back();
  if (!element.is_object) {
    printer_->text(text_.view());
  } else if (element.has_children) {
    write_piece(element);
    if (element.form != Form::keyed || element.list != select::kNone) printer_->close(']');
  } else if (!text_.empty()) {
    printer_->key(text_key_.view()).text(text_.view());
  }
  is_document_open_ = open_.size() == 1;
  if (element.is_object && !is_document_open_) printer_->close('}');
  text_.clear();
  open_.pop_back();
  if (!open_.empty() && open_.back().form != Form::keyed) printer_->close('}');
}

}  // namespace rowtree::document
