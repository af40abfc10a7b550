// One element that a context path picked, with all that is in it, as parts of the `context` object.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "base/buffer.h"
#include "base/limits.h"
#include "xml/reader.h"

namespace rowtree::split {

/// One object in `context`.
struct ContextEntry {
  /// The keys that lead to it, each followed by a space. Sorted, such paths list a tree depth first.
  std::string keys;
  /// As JSON, or empty if it has no such member.
  std::string attributes;
  std::string value;
};

/// The element may turn out to be an ancestor of the nodes, and as large as the file. So one that passes the limit is
/// not an error yet: it only stops growing.
class Capture {
 public:
  explicit Capture(const Limits& limits) : limits_(&limits) {}

  /// At the element's start tag.
  void begin(std::string keys, const xml::Reader& reader);
  void start(const xml::Reader& reader);
  void text(const xml::Reader& reader);
  /// Also for the element's own end tag.
  void end();

  [[nodiscard]] bool is_too_large() const {
    return bytes_ > limits_->max_record_bytes || entries_.size() > limits_->max_columns;
  }
  /// The element's own entry comes first.
  [[nodiscard]] std::vector<ContextEntry>& entries() { return entries_; }

 private:
  struct Open {
    std::size_t entry = 0;
    std::size_t text_start = 0;
    bool has_text = false;
  };

  void open(std::string keys, const xml::Reader& reader);

  const Limits* limits_;
  std::size_t bytes_ = 0;
  std::vector<ContextEntry> entries_;
  std::vector<Open> open_;
  xml::NameMap count_by_keys_;
  Buffer text_;
};

}  // namespace rowtree::split
