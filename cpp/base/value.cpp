#include "base/value.h"

#include <algorithm>

#include "base/hints.h"
#include "base/json.h"

namespace rowtree {

// Defined here so that every caller shares one copy in the wasm.
ROWTREE_APART Value::Value() = default;
ROWTREE_APART Value::Value(const Value& other) = default;
ROWTREE_APART Value::Value(Value&& other) noexcept = default;
ROWTREE_APART Value& Value::operator=(const Value& other) = default;
ROWTREE_APART Value& Value::operator=(Value&& other) noexcept = default;
ROWTREE_APART Value::~Value() = default;

ROWTREE_APART Value::Value(Kind kind, std::int64_t number) : kind_(kind), number_(number) {}
ROWTREE_APART Value::Value(bool flag) : Value(Kind::boolean, flag ? 1 : 0) {}
ROWTREE_APART Value::Value(std::string text) : kind_(Kind::text), text_(std::move(text)) {}
ROWTREE_APART Value::Value(std::string_view text) : Value(std::string(text)) {}
ROWTREE_APART Value::Value(const char* text) : Value(std::string(text)) {}

ROWTREE_APART Value Value::array(std::initializer_list<Value> items) {
  Value array(Kind::array, 0);
  for (const Value& item : items) array.push(item);
  return array;
}

ROWTREE_APART Value Value::object(std::initializer_list<std::pair<std::string_view, Value>> members) {
  Value object(Kind::object, 0);
  for (const auto& [key, value] : members) object.add(key, value);
  return object;
}

/// Each file of a run looks up dozens of options among a hundred.
[[gnu::flatten]] std::size_t Value::index_of(std::string_view key) const {
  std::size_t index = 0;
  for (const std::string_view own : keys_) {
    if (own.size() == key.size() && (key.empty() || own[0] == key[0]) && own == key) break;
    ++index;
  }
  return index;
}

ROWTREE_APART bool Value::has(std::string_view key) const { return index_of(key) < keys_.size(); }

ROWTREE_APART const Value& Value::operator[](std::string_view key) const {
  static const Value missing;
  const std::size_t index = index_of(key);
  return index < keys_.size() ? items_[index] : missing;
}

ROWTREE_APART Value& Value::push(Value item) {
  ROWTREE_ASSERT(kind_ == Kind::array || kind_ == Kind::object);
  items_.push_back(std::move(item));
  return *this;
}

ROWTREE_APART Value& Value::add(std::string_view key, Value value) {
  keys_.emplace_back(key);
  return push(std::move(value));
}

ROWTREE_APART Value& Value::set(std::string_view key, Value value) {
  const std::size_t index = index_of(key);
  if (index == keys_.size()) return add(key, std::move(value));
  items_[index] = std::move(value);
  return *this;
}

void Value::write_json(Buffer& out) const {
  JsonWriter json(out);
  switch (kind_) {
    case Kind::null:
      json.raw("null");
      return;
    case Kind::boolean:
      json.boolean(number_ != 0);
      return;
    case Kind::integer:
      json.number(number_);
      return;
    case Kind::text:
      json.text(text_);
      return;
    case Kind::array:
      json.open_array();
      for (const Value& item : items_) item.write_json(json.next());
      json.close_array();
      return;
    case Kind::object:
      json.open_object();
      for (std::size_t i = 0; i < items_.size(); ++i) items_[i].write_json(json.key(keys_[i]).next());
      json.close_object();
  }
}

}  // namespace rowtree
