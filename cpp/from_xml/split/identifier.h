// Finds the first value at `elementIdentifier` in each node.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "base/buffer.h"
#include "base/report.h"
#include "base/value.h"
#include "select/syntax.h"
#include "xml/reader.h"

namespace rowtree::split {

/// The path leads from the node, as `@id` and `buyer/name` do. One that begins with a slash may first name the node
/// and any of its ancestors, as `//order/id` does.
class Identifier {
 public:
  Identifier(const Value& options, const xml::Reader& reader);

  [[nodiscard]] bool is_wanted() const { return !text_.empty(); }

  /// The node's start tag, and then the events inside it.
  void begin();
  void start();
  void text();
  void end();

  [[nodiscard]] bool is_found() const { return is_found_; }
  [[nodiscard]] PaddedView value() const { return value_.view(); }
  void warn_unmatched(Report& report) const;

 private:
  [[nodiscard]] bool accepts(const path::Step& step, const xml::Name& name) const;
  [[nodiscard]] std::size_t steps_to_node() const;
  void arrive();

  const xml::Reader& reader_;
  const Value& prefixes_;
  std::string text_;
  path::ColumnPath path_;
  /// All steps but one to an attribute.
  std::size_t element_steps_ = 0;

  /// How many steps lead to the open element at `depth_`.
  std::size_t matched_ = 0;
  std::size_t depth_ = 0;
  /// For each step, how many elements it has accepted under the current parent.
  std::vector<std::uint32_t> counts_;
  bool is_found_ = false;
  bool is_reading_ = false;
  bool was_ever_found_ = false;
  Buffer value_;
};

}  // namespace rowtree::split
