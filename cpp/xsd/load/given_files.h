// The files of the option `schemas`, and which of them a `schemaLocation` means. Nothing else is ever opened.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/name_table.h"
#include "xsd/load/document.h"
#include "xsd/load/settings.h"

namespace rowtree::xsd {

struct GivenFile : SchemaFile {
  /// In lower case, with `/` between the steps and no `.` or needless `..`.
  std::string loose_path;
  /// Read on demand.
  mutable std::optional<std::string_view> target_namespace;
  mutable bool is_namespace_read = false;
};

class GivenFiles {
 public:
  GivenFiles(const std::vector<SchemaFile>& files, DocumentReader& reader);

  /// The one that `mainSchema` names, or else the first.
  const GivenFile& main(std::string_view name);
  /// The file at `location`, seen from the file at `from`. People flatten folders and supply the files that URLs stand
  /// for, so failing that it is the file of that name, and of that namespace or none, whose path ends most alike.
  /// Null if there is none, or if different ones tie.
  const GivenFile* at_location(std::string_view from, std::string_view location, std::optional<std::string_view> uri);
  std::vector<const GivenFile*> in_namespace(std::string_view uri);
  /// Nothing for a file that is no schema.
  std::optional<std::string_view> namespace_of(const GivenFile& file);

 private:
  DocumentReader& reader_;
  std::vector<GivenFile> files_;
  /// By normalised path.
  NameMap places_;
};

}  // namespace rowtree::xsd
