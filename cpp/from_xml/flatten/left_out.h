// Counts the values that lie outside every record and in no column, to warn of them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/diagnostics.h"
#include "xml/reader.h"

namespace rowtree::flatten {

class LeftOut {
 public:
  void add_attribute(xml::Reader& reader, const xml::Attribute& attribute);
  /// The pieces of text between two tags are one value.
  void add_text(xml::Reader& reader);
  void pass_tag() { is_in_text_ = false; }

  void warn(Diagnostics diagnostics, std::string_view record_path) const;

 private:
  void add(xml::Reader& reader, std::string_view attribute_name);

  std::uint64_t count_ = 0;
  std::uint64_t first_line_ = 0;
  /// The first few paths, each between a space and a comma.
  std::string paths_;
  bool is_in_text_ = false;
};

}  // namespace rowtree::flatten
