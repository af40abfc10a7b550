#include "xsd/load/given_files.h"

#include <cstddef>
#include <cstdint>

#include "base/error.h"
#include "base/text.h"

namespace rowtree::xsd {
namespace {

/// Each step of the result follows a `/`.
std::string normalize_path(std::string_view path) {
  std::string result;
  while (!path.empty()) {
    const std::string_view step = take_until(path, "/\\");
    if (!path.empty()) path.remove_prefix(1);
    if (step == ".." && !result.empty() && !result.ends_with("/..")) {
      result.resize(result.rfind('/'));
    } else if (!step.empty() && step != ".") {
      result += '/';
      result += step;
    }
  }
  return result;
}

std::string unescape(std::string_view location) {
  std::string result;
  while (!location.empty()) {
    const bool is_escape =
        location.size() >= 3 && location[0] == '%' && is_hex_digit(location[1]) && is_hex_digit(location[2]);
    result += is_escape ? static_cast<char>((hex_value(location[1]) * 16) + hex_value(location[2])) : location[0];
    location.remove_prefix(is_escape ? 3 : 1);
  }
  return result;
}

std::size_t count_shared_last_steps(std::string_view left, std::string_view right) {
  std::size_t count = 0;
  while (!left.empty() && right.ends_with(left.back())) {
    if (left.back() == '/') ++count;
    left.remove_suffix(1);
    right.remove_suffix(1);
  }
  return count;
}

}  // namespace

GivenFiles::GivenFiles(const std::vector<SchemaFile>& files, DocumentReader& reader) : reader_(reader) {
  for (const SchemaFile& file : files) {
    const std::string path = normalize_path(file.path);
    places_[path] = static_cast<std::uint32_t>(files_.size());
    files_.push_back({file, lower_case(path)});
  }
}

const GivenFile& GivenFiles::main(std::string_view name) {
  if (name.empty()) return files_[0];
  if (const GivenFile* file = at_location("", name, std::nullopt)) return *file;
  std::vector<std::string_view> paths;
  paths.reserve(files_.size());
  for (const GivenFile& file : files_) paths.push_back(file.path);
  fail_option("mainSchema", {"is ", excerpt(name), ", but must be one of the given schemas: ", list_some(paths)});
}

const GivenFile* GivenFiles::at_location(std::string_view from, std::string_view location,
                                         std::optional<std::string_view> uri) {
  const std::string path = normalize_path(concat({from, from.empty() ? "" : "/../", unescape(location)}));
  if (const auto exact = places_.find(path); exact != places_.end()) return &files_[exact->second];

  const std::string loose_path = lower_case(path);
  const GivenFile* best = nullptr;
  std::size_t most_shared = 0;
  for (const GivenFile& file : files_) {
    const std::size_t shared = count_shared_last_steps(file.loose_path, loose_path);
    if (shared == 0 || shared < most_shared) continue;
    const std::string_view own_namespace = namespace_of(file).value_or("");
    if (uri && !own_namespace.empty() && own_namespace != *uri) continue;
    if (shared > most_shared) {
      best = &file;
    } else if (best != nullptr && best->text != file.text) {
      best = nullptr;
    }
    most_shared = shared;
  }
  return best;
}

std::vector<const GivenFile*> GivenFiles::in_namespace(std::string_view uri) {
  std::vector<const GivenFile*> found;
  for (const GivenFile& file : files_) {
    if (namespace_of(file) == uri) found.push_back(&file);
  }
  return found;
}

std::optional<std::string_view> GivenFiles::namespace_of(const GivenFile& file) {
  if (!file.is_namespace_read) file.target_namespace = reader_.target_namespace_of(file.text);
  file.is_namespace_read = true;
  return file.target_namespace;
}

}  // namespace rowtree::xsd
