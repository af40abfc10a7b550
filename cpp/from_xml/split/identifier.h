// Finds the first value at a path in each node.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "select/document.h"

namespace rowtree::split {

/// The path leads from the node, as `@id` and `buyer/name` do. One that begins with a slash may first name the node
/// and any of its ancestors, as `//order/id` does. A bare step means what it does in a column, and failing that a name
/// in any namespace.
class Identifier {
 public:
  /// With no text, it finds nothing.
  Identifier(std::string_view text, select::Document& document);

  [[nodiscard]] bool is_wanted() const { return !text_.empty(); }
  /// At the node's start tag.
  void begin();
  /// While it is looking, the events inside the node.
  [[nodiscard]] bool is_looking() const { return is_wanted() && (fit_ < Fit::prefixed || reading_depth_ != 0); }
  void take(xml::Event event);

  [[nodiscard]] bool is_found() const { return fit_ != Fit::none; }
  [[nodiscard]] PaddedView value() const { return value_.view(); }
  void warn_unmatched(Diagnostics diagnostics) const;

 private:
  enum class Fit : std::uint8_t { none, other_namespace, prefixed, exact };

  [[nodiscard]] select::Id steps_to_node() const;
  void start();
  bool improves(const select::Matcher::Pick& pick, Fit at_best);

  const xml::Reader& reader_;
  std::string_view text_;
  select::ColumnPath path_;
  /// It sees the node as a root, and has a path for each number of steps that may lead to it.
  select::Matcher matcher_;
  select::Id steps_to_node_ = 0;
  xml::NamespaceId own_namespace_ = xml::kNoNamespace;
  Fit fit_ = Fit::none;
  /// Of the element whose text is the value, while it is open.
  std::size_t reading_depth_ = 0;
  bool was_ever_found_ = false;
  Buffer value_;
};

}  // namespace rowtree::split
