// Runs a job natively on several files or on packages, and keeps its named outputs apart.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/value.h"

namespace rowtree::testing {

using Texts = std::map<std::string, std::string>;

struct File {
  std::string name;
  std::string format;
  std::string text;
  /// In place of `text`, for a package.
  Texts parts;
};

struct Written {
  std::string output;
  Texts named;
  /// The code of each error, by the file that it failed. That of the whole job has no name.
  std::map<std::string, std::string> errors;
};

/// As js/engine/many-files.ts does for large files, it tries each and then converts it again.
Written run_files(std::string_view job, const Value& options, const std::vector<File>& files, std::size_t chunk = 7);

}  // namespace rowtree::testing
