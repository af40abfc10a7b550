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
  xml_.append("<!--");
  append_json_text(xml_, reader_.text());
  xml_.append("-->");
  size_ += reader_.text().size() + std::string_view("<!---->").size();
}

void NodeWriter::keep_blanks(const Element& element) {
  for (std::uint32_t at = element.last_blank; at != kNone; at = blanks_[at].previous) blanks_[at].is_kept = true;
  has_kept_blanks_ = true;
}

[[gnu::always_inline]] inline void NodeWriter::write_attribute(PaddedView name, PaddedView value) {
  char* to = xml_.reserve(name.size() + 4);
  *to++ = ' ';
  to = xml::copy_short(to, name);
  put(to, R"(=\")");
  xml_.commit(to);
  append_escaped(xml_, value, kAttributeEscapes);
  to = xml_.reserve(2);
  put(to, R"(\")");
  xml_.commit(to);
  size_ += name.size() + value.size() + 4;
}

void NodeWriter::write_attributes() {
  // The node declares all that is in scope, used or not: a prefix may stand in a value, as in xsi:type.
  const bool is_node = open_.size() == 2;
  for (const xml::Binding& binding : is_node ? reader_.namespaces().bindings() : reader_.declarations()) {
    if (!binding.is_hidden && !(is_node && binding.id == xml::kNoNamespace)) write_declaration(binding);
  }
  if (is_node) opening_size_ = xml_.size();
  for (const xml::Attribute& attribute : reader_.attributes())
    write_attribute(attribute.name.qualified, attribute.value);
}

void NodeWriter::write_declaration(const xml::Binding& binding) {
  declaration_.clear();
  declaration_.append(binding.prefix.empty() ? "xmlns" : "xmlns:");
  declaration_.append(binding.prefix);
  const std::size_t name_size = declaration_.size();
  declaration_.append(reader_.namespaces().uri(binding.id));
  const PaddedView both = declaration_.view();
  write_attribute(both.slice(0, name_size), both.slice(name_size, both.size() - name_size));
}

void NodeWriter::append_to(Buffer& out) const {
  std::size_t copied = 0;
  for (std::size_t at = 0; has_kept_blanks_ && at < blanks_.size(); ++at) {
    const Blank& blank = blanks_[at];
    if (!blank.is_kept) continue;
    const std::size_t text_end = at + 1 < blanks_.size() ? blanks_[at + 1].text_offset : blank_text_.size();
    out.append(xml_.view().slice(copied, blank.xml_offset - copied));
    append_escaped(out, blank_text_.view().slice(blank.text_offset, text_end - blank.text_offset), kTextEscapes);
    copied = blank.xml_offset;
  }
  out.append(xml_.view().substr(copied));
}

}  // namespace rowtree::split
