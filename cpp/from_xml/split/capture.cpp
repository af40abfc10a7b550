// Speed: warm
#include "from_xml/split/capture.h"

#include <utility>

#include "base/json.h"

namespace rowtree::split {

ContextEntry ContextEntry::take(std::string_view& entries) {
  const auto member = [&] {
    const std::string_view text = entries.substr(0, entries.find('\0'));
    entries.remove_prefix(text.size() + 1);
    return text;
  };
  return {.keys = member(), .attributes = member(), .value = member()};
}

void Capture::start(const xml::Reader& reader) {
  if (is_too_large()) return;
  const std::string keys = concat({open_.back().keys, reader.name().qualified});
  const std::uint32_t count = ++count_by_keys_.try_emplace(std::string(keys), 0).first->second;
  open(count == 1 ? concat({keys, kKeyEnd}) : concat({keys, "[", count, "]", kKeyEnd}), reader);
}

void Capture::open(std::string keys, const xml::Reader& reader) {
  Open& element =
      open_.emplace_back(Open{.keys = std::move(keys), .number = ++element_count_, .text_start = text_.size()});
  if (!reader.attributes().empty()) {
    JsonWriter json(element.attributes);
    json.open_object();
    for (const xml::Attribute& attribute : reader.attributes())
      json.key(attribute.name.qualified).text(attribute.value);
    json.close_object();
  }
  bytes_ += element.keys.size() + element.attributes.size();
}

void Capture::text(const xml::Reader& reader) {
  if (is_too_large()) return;
  text_.append(reader.text());
  bytes_ += reader.text().size();
  if (!reader.is_blank()) open_.back().has_text = true;
}

void Capture::end() {
  if (is_too_large()) return;
  const Open& element = open_.back();
  const bool has_children = element.number < element_count_;
  // Mixed content repeats the text of its children.
  if (has_children && element.has_text) bytes_ += text_.size() - element.text_start;
  add_entry(element, !has_children || element.has_text);
  open_.pop_back();
}

void Capture::add_entry(const Open& element, bool has_value) {
  for (const std::string_view member : {std::string_view(element.keys), std::string_view(element.attributes.view())}) {
    entries_.append(member);
    entries_.push('\0');
  }
  if (has_value)
    append_json_string(entries_, text_.view().slice(element.text_start, text_.size() - element.text_start));
  entries_.push('\0');
}

Buffer Capture::finish(bool is_ancestor) {
  if (is_ancestor) entries_ = Buffer();
  add_entry(open_.front(), !is_ancestor && (element_count_ == 1 || open_.front().has_text));
  return std::move(entries_);
}

}  // namespace rowtree::split
