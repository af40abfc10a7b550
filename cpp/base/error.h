// What went wrong, as data: the package words it. An `Error` that ends a job is thrown inside the core, and leaves it
// as a value (jobs/session.h).
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/hints.h"
#include "base/message.h"
#include "base/value.h"

namespace rowtree {

/// Lines and columns start at 1, and 0 is unknown. A column counts characters.
struct Position {
  std::uint64_t line = 0;
  std::uint64_t column = 0;
  std::int64_t byte_offset = -1;
};

/// An option that helps. `effect` goes on from its name: "skips such rows".
class Remedy {
 public:
  Remedy(std::string_view option, std::string_view effect);
  Remedy(std::string_view option, const Value& value, std::string_view effect);

  [[nodiscard]] const Value& described() const { return described_; }

 private:
  Value described_;
};

/// A view of remedies, best first, for the length of a call.
struct Remedies : std::span<const Remedy> {
  Remedies() = default;
  Remedies(std::initializer_list<Remedy> list) : span(list.begin(), list.size()) {}
  Remedies(const std::vector<Remedy>& list) : span(list) {}
};

struct Error {
  /// Stable, such as "CSV_UNCLOSED_QUOTE".
  const char* code = "";
  /// In plain words, without the place, and naming no option.
  std::string cause;
  Position position;
  /// Set when the fault is not in the job's input but in, say, a schema.
  std::string file;
  std::vector<Remedy> remedies;
  /// The option at fault, such as "fields[2].type". The cause then goes on from its name.
  std::string subject;

  /// As js/base/errors.ts takes it.
  [[nodiscard]] Value described() const;
};

ROWTREE_COLD Error make_error(const char* code, const Position& position, Pieces cause, Remedies remedies = {});
[[noreturn]] ROWTREE_COLD void fail(const char* code, const Position& position, Pieces cause, Remedies remedies = {});
/// OPTION_INVALID.
[[noreturn]] ROWTREE_COLD void fail_option(std::string_view subject, Pieces cause, Remedies remedies = {});

}  // namespace rowtree
