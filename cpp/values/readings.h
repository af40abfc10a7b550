// The ways to read a value that its column leaves open, each as a remedy with its value.
#pragma once

#include <string_view>
#include <vector>

#include "base/error.h"
#include "values/spelling.h"

namespace rowtree::table {

/// Each `decimalMark`, other than that of `spelling`, with which `text` is a number.
std::vector<Remedy> number_readings(std::string_view text, const Spelling& spelling);
/// Each usual `dateFormat` that makes another date of `text`.
std::vector<Remedy> date_readings(std::string_view text, const Spelling& spelling);

}  // namespace rowtree::table
