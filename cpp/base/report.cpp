#include "base/report.h"

#include <algorithm>
#include <array>

namespace rowtree {
namespace {

constexpr std::uint64_t kMostPerCode = 100;

}  // namespace

bool Report::admit(std::string_view code) {
  auto found = std::ranges::find(entries_by_code_, code, &decltype(entries_by_code_)::value_type::first);
  if (found == entries_by_code_.end()) found = entries_by_code_.emplace(found, code, 0);
  if (++found->second <= kMostPerCode) return true;
  ++entries_omitted_;
  return false;
}

void Report::begin_file() {
  counts = {};
  entries_by_code_.clear();
  entries_omitted_ = 0;
}

void Report::add_entry(Level level, const Error& entry) {
  constexpr std::array kLevelNames{"error", "warning", "info", "debug"};
  entry.described().add("level", kLevelNames[std::to_underlying(level)]).write_json(events_);
  events_.push('\n');
}

Value Report::summary() const {
  Value summary = Value::object();
  summary.add("detected", detected);
  if (!extras.items().empty()) summary.add("extras", extras);
  if (entries_omitted_ == 0) return summary;
  Value omitted = Value::object();
  for (const auto& [code, count] : entries_by_code_) {
    if (count > kMostPerCode) omitted.add(code, count - kMostPerCode);
  }
  summary.add("entriesOmitted", std::move(omitted));
  return summary;
}

}  // namespace rowtree
