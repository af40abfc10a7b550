#include "base/diagnostics.h"

#include <utility>

namespace rowtree {

void Diagnostics::log(Level level, Error entry) const {
  if (file_ != nullptr && entry.file.empty()) entry.file = *file_;
  report_->add_entry(level, entry);
}

void Diagnostics::detect(std::string_view option, Value value) const {
  if (file_ == nullptr) report_->detected.set(option, std::move(value));
}

void Diagnostics::publish(std::string_view member, Value value) const { report_->extras.set(member, std::move(value)); }

void Diagnostics::warn(const char* code, std::uint64_t line, Pieces cause, Remedies remedies) const {
  if (is_repeat_ || !report_->admit(code)) return;
  log(Level::warning, make_error(code, {.line = line}, cause, remedies));
}

void Diagnostics::warn(const Error& warning) const {
  if (!is_repeat_ && report_->admit(warning.code)) log(Level::warning, warning);
}

void Diagnostics::note(const char* code, std::uint64_t line, Pieces cause, Remedies remedies) const {
  if (is_repeat_ || !report_->admit(code)) return;
  log(Level::info, make_error(code, {.line = line}, cause, remedies));
}

}  // namespace rowtree
