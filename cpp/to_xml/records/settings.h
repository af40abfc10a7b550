#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "xml/writer.h"

namespace rowtree::records {

struct Placement {
  std::string_view heading;
  std::string_view path;
};

/// It views the job's options.
struct Settings {
  std::string_view root_name;
  std::optional<std::string_view> record_name;
  std::vector<Placement> columns;
  std::vector<xml::Declaration> namespaces;
  bool allows_empty = false;
};

}  // namespace rowtree::records
