// What is wrong with a mapping. It is gathered rather than thrown, since `suggestLinks` lists it all.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "pipeline/field.h"

namespace rowtree::mapped {

/// A required item that has no link. A link under any one of the paths settles it.
using OpenItem = std::vector<std::string>;

struct Problems {
  void add(const char* code, std::string_view path, Pieces cause, Remedies remedies = {});
  /// Throws the first fault, or else the open items, if there are any.
  void fail_if_any() const;

  struct Fault {
    Error error;
    std::string path;
  };
  std::vector<Fault> faults;
  std::vector<OpenItem> open;
};

/// "a, b or c", cut short when there are many.
std::string list_choices(std::span<const std::string> choices);
/// `; use "a" or "b"`, for the end of a message about a column that is missing.
std::string advise(std::span<const table::Field> fields);

}  // namespace rowtree::mapped
