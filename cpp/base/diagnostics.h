// A component's handle on the report. It is cheap to copy.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/error.h"
#include "base/report.h"

namespace rowtree {

class Diagnostics {
 public:
  /// With a `file`, it is for an input beside the main one: entries and rejected rows name that, and nothing is
  /// detected.
  explicit Diagnostics(Report& report, const std::string* file = nullptr) : report_(&report), file_(file) {}

  /// For a pass that repeats another: it counts and detects, but passes on no entry and no rejected row.
  [[nodiscard]] Diagnostics for_repeat() const {
    Diagnostics quiet = *this;
    quiet.is_repeat_ = true;
    return quiet;
  }
  [[nodiscard]] bool is_repeat() const { return is_repeat_; }

  [[nodiscard]] const std::string* file() const { return file_; }
  [[nodiscard]] Counts& counts() const { return report_->counts; }
  /// What was found in the input rather than given, under the name of the option that would give it.
  void detect(std::string_view option, Value value) const;
  /// A further member of the public report, such as `columns`.
  void publish(std::string_view member, Value value) const;

  /// `line` is 0 when the entry has no place. Past 100 entries of one code, the rest are only counted.
  void warn(const char* code, std::uint64_t line, Pieces cause, Remedies remedies = {}) const;
  /// For a warning that has a subject, a column or a file of its own.
  void warn(const Error& warning) const;
  /// An entry of the level "info".
  void note(const char* code, std::uint64_t line, Pieces cause, Remedies remedies = {}) const;
  /// For base/invalid_rows.h, which passes rejected rows on as JSON Lines.
  [[nodiscard]] Buffer& events() const { return report_->events(); }

  /// So many events wait that the job should pause.
  [[nodiscard]] bool is_full() const { return report_->events().size() >= kOutputChunkBytes; }

 private:
  void log(Level level, Error entry) const;

  Report* report_;
  const std::string* file_;
  bool is_repeat_ = false;
};

}  // namespace rowtree
