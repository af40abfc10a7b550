#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formats/xml/writer.h"

namespace rowtree::records {

struct Placement {
  std::string_view heading;
  std::string_view path;
  /// The name of the only record type that it is for, if there is one.
  std::string_view record_type;
  /// Its "true" stands for an empty element.
  bool is_flag = false;
};

/// It views the job's options.
struct Settings {
  std::string_view root_name;
  std::optional<std::string_view> record_name;
  std::vector<Placement> columns;
  std::vector<xml::Declaration> namespaces;
  /// Paths of elements, as in `columns`.
  std::vector<std::string_view> cdata;
  bool allows_empty = false;
};

}  // namespace rowtree::records
