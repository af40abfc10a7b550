// One element that a context path picked, with all that is in it, as parts of the `context` object.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"
#include "formats/xml/reader.h"

namespace rowtree::split {

/// It sorts before every character of a key.
inline constexpr std::string_view kKeyEnd = "\x01";

/// One object in `context`. A capture keeps these end to end, with a NUL after each member.
struct ContextEntry {
  /// The keys that lead to it, each followed by `kKeyEnd`. Sorted, such paths list a tree depth first.
  std::string_view keys;
  /// As JSON, or empty if it has no such member.
  std::string_view attributes;
  std::string_view value;

  static ContextEntry take(std::string_view& entries);
};

/// The element may turn out to be an ancestor of the nodes, and as large as the file. So one that passes the limit is
/// not an error yet: it only stops growing.
class Capture {
 public:
  /// At the element's start tag.
  Capture(std::string keys, const xml::Reader& reader, const Limits& limits) : limits_(&limits) {
    open(std::move(keys), reader);
  }

  void start(const xml::Reader& reader);
  void text(const xml::Reader& reader);
  /// For an element inside.
  void end();

  [[nodiscard]] bool is_too_large() const {
    return bytes_ > limits_->max_record_bytes || element_count_ > limits_->max_columns;
  }
  [[nodiscard]] const std::string& keys() const { return open_.front().keys; }
  /// The entries, with the element's own last. An ancestor of a node gives only its attributes.
  Buffer finish(bool is_ancestor);

 private:
  struct Open {
    std::string keys;
    Buffer attributes;
    std::size_t number = 0;
    std::size_t text_start = 0;
    bool has_text = false;
  };

  void open(std::string keys, const xml::Reader& reader);
  void add_entry(const Open& element, bool has_value);

  const Limits* limits_;
  std::size_t bytes_ = 0;
  std::size_t element_count_ = 0;
  Buffer entries_;
  std::vector<Open> open_;
  NameMap count_by_keys_;
  Buffer text_;
};

}  // namespace rowtree::split
