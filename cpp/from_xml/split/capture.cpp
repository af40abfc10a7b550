// Speed: warm
#include "from_xml/split/capture.h"

#include <utility>

#include "base/json.h"

namespace rowtree::split {

void Capture::begin(std::string keys, const xml::Reader& reader) {
  bytes_ = 0;
  entries_.clear();
  open_.clear();
  count_by_keys_.clear();
  text_.clear();
  open(std::move(keys), reader);
}

void Capture::start(const xml::Reader& reader) {
  if (is_too_large()) return;
  const std::string keys = concat({entries_[open_.back().entry].keys, reader.name().qualified});
  const std::uint32_t count = ++count_by_keys_.try_emplace(std::string(keys), 0).first->second;
  open(count == 1 ? concat({keys, " "}) : concat({keys, "[", count, "] "}), reader);
}

void Capture::open(std::string keys, const xml::Reader& reader) {
  Buffer json;
  for (const xml::Attribute& attribute : reader.attributes()) {
    json.push(json.empty() ? '{' : ',');
    append_json_string(json, attribute.name.qualified);
    json.push(':');
    append_json_string(json, attribute.value);
  }
  if (!json.empty()) json.push('}');
  bytes_ += keys.size() + json.size();
  open_.push_back({.entry = entries_.size(), .text_start = text_.size()});
  entries_.push_back({.keys = std::move(keys), .attributes = std::string(json.view())});
}

void Capture::text(const xml::Reader& reader) {
  if (is_too_large()) return;
  text_.append(reader.text());
  bytes_ += reader.text().size();
  if (!reader.is_blank()) open_.back().has_text = true;
}

void Capture::end() {
  if (is_too_large()) return;
  const Open element = open_.back();
  open_.pop_back();
  const bool has_children = element.entry + 1 < entries_.size();
  if (has_children && !element.has_text) return;
  Buffer json;
  append_json_string(json, text_.view().slice(element.text_start, text_.size() - element.text_start));
  // Mixed content repeats the text of its children.
  if (has_children) bytes_ += json.size();
  entries_[element.entry].value = json.view();
}

}  // namespace rowtree::split
