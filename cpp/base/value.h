// A JSON-like tree: options on their way in, descriptions on their way out. Not for row data.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/buffer.h"

namespace rowtree {

/// Numbers are whole: a fraction arrives from JavaScript as its text, and so do the bytes of a Uint8Array.
class Value {
 public:
  enum class Kind : std::uint8_t { null, boolean, integer, text, array, object };

  Value();
  Value(bool flag);
  Value(std::integral auto number) : Value(Kind::integer, static_cast<std::int64_t>(number)) {}
  Value(std::string text);
  Value(std::string_view text);
  Value(const char* text);
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  static Value array(std::initializer_list<Value> items = {});
  static Value object(std::initializer_list<std::pair<std::string_view, Value>> members = {});

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is_null() const { return kind_ == Kind::null; }

  /// Each gives `fallback` for a value of another kind.
  [[nodiscard]] bool boolean(bool fallback = false) const { return kind_ == Kind::boolean ? number_ != 0 : fallback; }
  [[nodiscard]] std::int64_t integer(std::int64_t fallback = 0) const {
    return kind_ == Kind::integer ? number_ : fallback;
  }
  [[nodiscard]] std::string_view text(std::string_view fallback = {}) const {
    return kind_ == Kind::text ? text_ : fallback;
  }

  /// An array's items, or an object's values in the order of `keys`.
  [[nodiscard]] std::span<const Value> items() const { return items_; }
  [[nodiscard]] std::span<const std::string> keys() const { return keys_; }
  /// Null when there is no such member. The search is linear.
  const Value& operator[](std::string_view key) const;
  [[nodiscard]] bool has(std::string_view key) const;

  /// Appends to an array.
  Value& push(Value item);
  /// Appends a member that the object does not have yet.
  Value& add(std::string_view key, Value value);
  /// Adds or replaces a member.
  Value& set(std::string_view key, Value value);

  void write_json(Buffer& out) const;

 private:
  Value(Kind kind, std::int64_t number);
  [[nodiscard]] std::size_t index_of(std::string_view key) const;

  Kind kind_ = Kind::null;
  std::int64_t number_ = 0;
  std::string text_;
  std::vector<Value> items_;
  std::vector<std::string> keys_;
};

}  // namespace rowtree
