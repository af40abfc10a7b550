// Writes the JSON that leaves the core, as it goes.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "base/buffer.h"

namespace rowtree {

/// Appends `text` as it stands between the quotes of a JSON string.
void append_json_text(Buffer& out, PaddedView text);

/// Appends `text` as a JSON string, quotes included.
void append_json_string(Buffer& out, PaddedView text);
void append_json_string(Buffer& out, std::string_view text);

/// Puts in the commas: `JsonWriter(out).open_object().key("line").number(3).close_object().end_line()`.
class JsonWriter {
 public:
  /// `follows_value` goes on inside an object or an array that has a member already.
  explicit JsonWriter(Buffer& out, bool follows_value = false) : out_(&out), follows_value_(follows_value) {}

  JsonWriter& open_object() { return open('{'); }
  JsonWriter& close_object() { return close('}'); }
  JsonWriter& open_array() { return open('['); }
  JsonWriter& close_array() { return close(']'); }
  JsonWriter& key(std::string_view name);
  /// For JSON Lines.
  JsonWriter& end_line() {
    out_->push('\n');
    follows_value_ = false;
    return *this;
  }

  JsonWriter& text(PaddedView value) {
    append_json_string(next(), value);
    return *this;
  }
  JsonWriter& text(std::string_view value);
  JsonWriter& number(std::int64_t value);
  JsonWriter& boolean(bool value) { return raw(value ? "true" : "false"); }
  /// What is JSON already: a value, or several values or members with their commas.
  JsonWriter& raw(std::string_view json);
  /// Where the caller writes the next value by itself.
  Buffer& next() {
    if (std::exchange(follows_value_, true)) out_->push(',');
    return *out_;
  }

 private:
  JsonWriter& open(char bracket) {
    next().push(bracket);
    follows_value_ = false;
    return *this;
  }
  JsonWriter& close(char bracket) {
    out_->push(bracket);
    follows_value_ = true;
    return *this;
  }

  Buffer* out_;
  bool follows_value_;
};

}  // namespace rowtree
