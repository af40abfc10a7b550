// Speed: warm
#include "formats/json/copier.h"

#include <utility>

#include "base/hints.h"
#include "formats/json/numbers.h"

namespace rowtree::json {

ROWTREE_COLD Copier::Copier(Buffer& out, CopySettings settings, Diagnostics diagnostics)
    : printer_(out, settings.style), settings_(std::move(settings)), diagnostics_(diagnostics) {
  forget_keys();
}

void Copier::follow(bool has_records) {
  printer_.follow(has_records);
  open_.clear();
}

ROWTREE_COLD void Copier::forget_keys() {
  keys_ = NameTable();
  keys_.intern({});
  holders_.assign(1, 0);
  key_bytes_ = 0;
}

void Copier::begin_record(xml::Reader& reader) {
  constexpr std::size_t kMostKeyBytes = std::size_t{1} << 19;
  if (key_bytes_ > kMostKeyBytes) forget_keys();
  printer_.begin_record();
  if (!settings_.gives_lines) return;
  printer_.open('[');
  printer_.value().append_number(reader.position().line);
}

ROWTREE_INLINE void Copier::place(xml::Reader& reader) {
  const Node& node = reader.json_node();
  if (node.place == Place::next_in_list || node.place == Place::in_array) return;
  if (std::exchange(open_.back().is_in_list, node.place == Place::first_in_list)) printer_.close(']');
  if (settings_.is_for_objects) check_key(reader);
  printer_.key(node.written_key);
  if (node.place == Place::first_in_list) printer_.open('[');
}

void Copier::check_key(xml::Reader& reader) {
  const PaddedView key = reader.json_node().key;
  const auto depth = static_cast<NameTable::Id>(open_.size());
  NameTable::Id id = keys_.find_next(depth, 0, key);
  if (id == NameTable::kNone) [[unlikely]] {
    id = keys_.intern({depth, 0, key});
    holders_.push_back(0);
    key_bytes_ += key.size() + 1;
  }
  if (std::exchange(holders_[id], open_.back().number) != open_.back().number) return;
  diagnostics_.warn(make_error("JSON_DUPLICATE_KEY", reader.position(),
                               {"the key ", excerpt(key), " repeats, and an object can hold only its last value"},
                               {Remedy("repeated", "columns", "gives each value a key of its own")}));
}

void Copier::start(xml::Reader& reader, bool is_record) {
  const Node& node = reader.json_node();
  is_record ? begin_record(reader) : place(reader);
  open_.push_back({.kind = node.kind, .number = ++element_count_});
  if (!node.is_scalar()) {
    printer_.open(node.kind == Kind::object ? '{' : '[');
  } else if (node.kind == Kind::null) {
    printer_.value().append("null");
  } else if (node.kind == Kind::number && settings_.is_for_objects && is_too_long_for_double(node.text)) {
    LongNumbers{settings_.quotes_long_numbers, diagnostics_}.append(printer_.value(), node.text, reader.position());
  } else {
    printer_.value().append(node.text);
  }
}

void Copier::end(xml::Reader& /*reader*/, bool is_record) {
  const Open& element = open_.back();
  if (element.is_in_list) printer_.close(']');
  if (element.kind >= Kind::object) printer_.close(element.kind == Kind::object ? '}' : ']');
  open_.pop_back();
  if (!is_record) return;
  if (settings_.gives_lines) printer_.close(']');
  printer_.end_record();
}

}  // namespace rowtree::json
