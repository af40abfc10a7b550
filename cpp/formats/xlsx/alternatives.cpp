#include "formats/xlsx/alternatives.h"

#include <utility>

namespace rowtree::xlsx {

bool Alternatives::opens_wrapper(const xml::Reader& xml) {
  const std::string_view name = xml.name().local();
  const bool is_branch =
      (name == "Choice" || name == "Fallback") && !wrappers_.empty() && wrappers_.back().depth + 1 == xml.depth();
  if (!is_branch && name != "AlternateContent") return false;
  if (is_branch && std::exchange(wrappers_.back().has_branch, true))
    skipped_depth_ = xml.depth();
  else
    wrappers_.push_back({.depth = xml.depth()});
  return true;
}

bool Alternatives::closes_wrapper(const xml::Reader& xml) {
  if (skipped_depth_ != 0) {
    if (xml.depth() < skipped_depth_) skipped_depth_ = 0;
    return true;
  }
  if (xml.depth() >= wrappers_.back().depth) return false;
  wrappers_.pop_back();
  return true;
}

}  // namespace rowtree::xlsx
