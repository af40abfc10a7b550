// Speed: warm
#include "select/markup.h"

#include "base/hints.h"
#include "base/text.h"

namespace rowtree::select {
namespace {

bool is_style(std::string_view local_name) {
  return has_word("b i u em strong span font tt sc small big mark bold italic underline emphasis hi", local_name);
}

bool is_in_word(char byte) { return is_letter(byte) || is_digit(byte) || static_cast<unsigned char>(byte) >= 0x80; }

/// Without its tags, 10<sup>5</sup> would be 105.
bool is_raised_or_lowered(std::string_view local_name) {
  return find_word("sup|sub|inf|superscript|subscript|", local_name) >= 0;
}

}  // namespace

ROWTREE_COLD void warn_of_late_mixing(std::string_view subject, std::uint64_t line, Diagnostics diagnostics) {
  diagnostics.warn("XML_MIXED_LATE", line,
                   {subject, " turns out to hold text with elements in it, and earlier records were written otherwise"},
                   {Remedy("mixedContent", "xml", "reads ahead, and gives the inner XML of each"),
                    Remedy("mixedContent", "text", "reads ahead, and gives only the text of each")});
}

void write_start_tag(xml::Writer& writer, const xml::Reader& reader, bool states_default) {
  writer.open(reader.name().qualified);
  for (const xml::Binding& binding : reader.declarations()) {
    writer.declare(binding.prefix, reader.namespaces().uri(binding.id));
    states_default &= !binding.prefix.empty();
  }
  if (states_default) writer.declare("", reader.namespaces().uri(reader.namespaces().default_namespace()));
  for (const xml::Attribute& attribute : reader.attributes())
    writer.attribute(attribute.name.qualified, attribute.value);
  reader.is_empty_element() ? writer.close_empty() : writer.begin_content();
}

void Markup::add(Tag tag, std::size_t text_size, std::size_t xml_start) {
  tag.text_at = static_cast<std::uint32_t>(text_size);
  tag.xml_start = static_cast<std::uint32_t>(xml_start);
  tag.xml_end = static_cast<std::uint32_t>(xml_.size());
  tags_.push_back(tag);
}

ROWTREE_APART void Markup::open(const xml::Reader& reader, std::size_t text_size) {
  const xml::Name& name = reader.name();
  const std::size_t start = xml_.size();
  open_.push_back({tag_count(), static_cast<std::uint32_t>(name.qualified.size()), reader.is_empty_element()});
  write_start_tag(writer_, reader);
  add({.depth_change = 1, .has_meaning = !reader.attributes().empty()}, text_size, start);
}

ROWTREE_APART void Markup::close(std::size_t text_size) {
  const Open element = open_.back();
  open_.pop_back();
  const std::size_t start = xml_.size();
  // The name is copied from the start tag, which must not move meanwhile.
  xml_.reserve(element.name_size + kPadding);
  const Tag& first = tags_[element.tag];
  if (!element.is_empty_element) writer_.close(xml_.view().slice(first.xml_start + 1, element.name_size));
  add({.depth_change = -1, .has_meaning = first.text_at == text_size}, text_size, start);
}

void Markup::skip_child(Buffer& text, std::size_t text_start) {
  const std::size_t run = tags_.empty() ? text_start : tags_.back().text_at;
  if (trimmed(text.view().substr(run)).empty()) return text.truncate(run);
  add({}, text.size(), xml_.size());
}

Form Markup::settle(Form form, PaddedView text, const Range& range) const {
  if (form != Form::automatic) return form;
  for (std::uint32_t at = range.first_tag; at < range.end_tag; ++at) {
    const Tag& tag = tags_[at];
    if (tag.has_meaning) return Form::xml;
    std::string_view name = xml_.view().substr(tag.xml_start, tag.xml_end - tag.xml_start);
    name.remove_prefix(name.starts_with("</") ? 2 : name.starts_with('<') ? 1 : 0);
    name = take_until(name, " >");
    name.remove_prefix(name.find(':') + 1);
    // Without their tags, <p>one</p><p>two</p> would be one word.
    const bool separates_words = tag.text_at > range.text_start && tag.text_at < range.text_end &&
                                 is_in_word(text[tag.text_at - 1]) && is_in_word(text[tag.text_at]) && !is_style(name);
    if (separates_words || is_raised_or_lowered(name)) return Form::xml;
  }
  return Form::text;
}

void Markup::write(Form form, PaddedView text, const Range& range, Buffer& out) {
  if (form == Form::own_text) return write_own_text(text, range, out);
  std::uint32_t copied = range.text_start;
  if (form == Form::text) return out.append(text.slice(copied, range.text_end - copied));
  writer_.write_to(out);
  for (std::uint32_t at = range.first_tag; at < range.end_tag; ++at) {
    const Tag& tag = tags_[at];
    writer_.text(text.slice(copied, tag.text_at - copied));
    out.append(xml_.view().slice(tag.xml_start, tag.xml_end - tag.xml_start));
    copied = tag.text_at;
  }
  writer_.text(text.slice(copied, range.text_end - copied)).write_to(xml_);
}

/// Each run of text is trimmed, and a space comes between them.
void Markup::write_own_text(PaddedView text, const Range& range, Buffer& out) const {
  const std::size_t start = out.size();
  std::uint32_t from = range.text_start;
  int depth = 0;
  for (std::uint32_t at = range.first_tag; at <= range.end_tag; ++at) {
    const std::uint32_t to = at < range.end_tag ? tags_[at].text_at : range.text_end;
    if (const std::string_view run = depth == 0 ? trimmed(text.substr(from, to - from)) : ""; !run.empty()) {
      if (out.size() > start) out.push(' ');
      out.append(run);
    }
    from = to;
    if (at < range.end_tag) depth += tags_[at].depth_change;
  }
}

}  // namespace rowtree::select
