// Speed: hot
#include "from_xml/split/node_writer.h"

#include "base/json.h"

namespace rowtree::split {

void NodeWriter::begin(bool inherits_space) {
  xml_.clear();
  size_ = 0;
  open_.clear();
  open_.push_back({.preserves_space = inherits_space});
  blanks_.clear();
  blank_text_.clear();
  has_kept_blanks_ = false;
}

void NodeWriter::comment() {
  writer_.comment(reader_.text());
  size_ += reader_.text().size() + std::string_view("<!---->").size();
}

void NodeWriter::keep_blanks(const Element& element) {
  for (std::uint32_t at = element.last_blank; at != kNone; at = blanks_[at].previous) blanks_[at].is_kept = true;
  has_kept_blanks_ = true;
}

void NodeWriter::write_attributes() {
  const std::size_t start = xml_.size();
  // The node declares all that is in scope, used or not: a prefix may stand in a value, as in xsi:type.
  const bool is_node = open_.size() == 2;
  for (const xml::Binding& binding : is_node ? reader_.namespaces().bindings() : reader_.declarations()) {
    if (binding.is_hidden || (is_node && binding.id == xml::kNoNamespace)) continue;
    writer_.declare(binding.prefix, reader_.namespaces().uri(binding.id));
  }
  size_ += xml_.size() - start;
  if (is_node) opening_size_ = xml_.size();
  for (const xml::Attribute& attribute : reader_.attributes()) {
    writer_.attribute(attribute.name.qualified, attribute.value);
    size_ += attribute.name.qualified.size() + attribute.value.size() + 4;
  }
}

void NodeWriter::append_opening(Buffer& out) const { append_json_text(out, xml_.view().slice(0, opening_size_)); }

void NodeWriter::append_rest(Buffer& out) const {
  std::size_t copied = opening_size_;
  for (std::size_t at = 0; has_kept_blanks_ && at < blanks_.size(); ++at) {
    const Blank& blank = blanks_[at];
    if (!blank.is_kept) continue;
    const std::size_t text_end = at + 1 < blanks_.size() ? blanks_[at + 1].text_offset : blank_text_.size();
    append_json_text(out, xml_.view().slice(copied, blank.xml_offset - copied));
    append_json_text(out, blank_text_.view().slice(blank.text_offset, text_end - blank.text_offset));
    copied = blank.xml_offset;
  }
  append_json_text(out, xml_.view().slice(copied, xml_.size() - copied));
}

}  // namespace rowtree::split
