#include "from_xml/flatten/left_out.h"

#include <cstddef>
#include <utility>

#include "base/message.h"
#include "base/utf8.h"

namespace rowtree::flatten {
namespace {

constexpr std::string_view kSchemaInstanceUri = "http://www.w3.org/2001/XMLSchema-instance";
constexpr std::uint64_t kMostValuesNamed = 200;
constexpr std::size_t kMostListBytes = 300;

}  // namespace

void LeftOut::add_attribute(xml::Reader& reader, const xml::Attribute& attribute) {
  // The likes of xsi:schemaLocation describe the document, and are not its data.
  if (attribute.value.empty() || reader.namespaces().uri(attribute.name.namespace_id) == kSchemaInstanceUri) return;
  add(reader, attribute.name.qualified);
}

void LeftOut::add_text(xml::Reader& reader) {
  if (!reader.is_blank() && !std::exchange(is_in_text_, true)) add(reader, {});
}

void LeftOut::add(xml::Reader& reader, std::string_view attribute_name) {
  if (++count_ == 1) first_line_ = reader.open_position(reader.depth() - 1).line;
  if (count_ > kMostValuesNamed || paths_.size() > kMostListBytes) return;
  std::string path = " ";
  for (std::size_t level = 0; level < reader.depth(); ++level) path += concat({"/", reader.open_name(level)});
  path = concat({path, attribute_name.empty() ? "" : "/@", attribute_name});
  path = concat({utf8::prefix(path, kMostListBytes), ","});
  if (!paths_.contains(path)) paths_ += path;
}

void LeftOut::warn(Diagnostics diagnostics, std::string_view record_path) const {
  if (count_ == 0) return;
  diagnostics.warn("XML_OUTSIDE_RECORDS", first_line_,
                   {"left out ", counted(count_, "value"), " outside the detected record ", record_path,
                    ", starting with", std::string_view(paths_).substr(0, paths_.size() - 1)},
                   {Remedy("contextPaths", "adds them to each row"), Remedy("nodePath", "chooses another record")});
}

}  // namespace rowtree::flatten
