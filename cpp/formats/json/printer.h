// Writes nested JSON as it goes: the commas, the indentation, and what stands around the records.
#pragma once

#include <cstddef>
#include <utility>

#include "base/buffer.h"
#include "base/hints.h"
#include "base/json.h"
#include "formats/json/style.h"

namespace rowtree::json {

class Printer {
 public:
  Printer(Buffer& out, Style style) : out_(&out), style_(std::move(style)), is_indented_(style_.is_indented()) {}

  /// The only record is the whole output, with no array around it.
  void set_alone(bool is_alone) { is_alone_ = is_alone && !style_.is_lines; }
  [[nodiscard]] bool has_records() const { return has_records_; }
  /// Whether the output that was kept so far holds a record.
  void follow(bool has_records) { has_records_ = has_records; }

  /// One value follows.
  void begin_record() {
    const bool is_in_array = !style_.is_lines && !is_alone_;
    depth_ = is_in_array ? 1 : 0;
    is_placed_ = true;
    if (is_in_array) {
      out_->push(has_records_ ? ',' : '[');
      is_indented_ ? style_.break_line(*out_, depth_) : out_->push('\n');
    }
    has_records_ = true;
  }
  void end_record() {
    if (style_.is_lines || is_alone_) out_->push('\n');
  }
  void finish() {
    if (!style_.is_lines && !is_alone_) out_->append(has_records_ ? "\n]\n" : "[]\n");
  }

  /// Where the caller writes a scalar.
  ROWTREE_INLINE Buffer& value() {
    if (!std::exchange(is_placed_, false)) {
      if (has_items_) out_->push(',');
      if (is_indented_) style_.break_line(*out_, depth_);
    }
    has_items_ = true;
    return *out_;
  }
  void text(PaddedView text) { append_json_string(value(), text); }
  /// The key is `prefix` and then `name`, neither of which needs escaping.
  ROWTREE_INLINE Printer& key(PaddedView name, char prefix = 0) {
    char* to = value().reserve(name.size() + sizeof "\"@\": ");
    *to++ = '"';
    if (prefix != 0) *to++ = prefix;
    to = copy_padded(to, name);
    *to++ = '"';
    *to++ = ':';
    if (is_indented_) *to++ = ' ';
    out_->commit(to);
    is_placed_ = true;
    return *this;
  }
  void open(char bracket) {
    value().push(bracket);
    ++depth_;
    has_items_ = false;
  }
  void close(char bracket) {
    --depth_;
    if (has_items_ && is_indented_) style_.break_line(*out_, depth_);
    out_->push(bracket);
    has_items_ = true;
  }

 private:
  Buffer* out_;
  Style style_;
  std::size_t depth_ = 0;
  bool is_indented_;
  bool is_alone_ = false;
  bool has_records_ = false;
  /// The innermost bracket holds something.
  bool has_items_ = false;
  /// The next value's place is ready, as after its key.
  bool is_placed_ = false;
};

}  // namespace rowtree::json
