// Computed columns and the filter, for the rows of any source.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/host.h"
#include "pipeline/row_stage.h"
#include "stages/formula/environment.h"

namespace rowtree::formula {

/// Its views are of the job's options.
struct StageSettings {
  struct Computed {
    std::string_view heading;
    std::string_view formula;
  };

  std::vector<std::string_view> required_columns;
  /// Headings that are added as blank columns if the table lacks them.
  std::vector<std::string_view> optional_columns;
  std::vector<Computed> computed;
  std::optional<std::string_view> filter;
  /// The value of `SYS.INPUTFILE`, if there is to be that field.
  std::optional<std::string> input_file;
  std::size_t max_record_bytes = 0;
  Settings shared;
};

std::unique_ptr<table::RowStage> make_stage(StageSettings settings, Host& host);

}  // namespace rowtree::formula
