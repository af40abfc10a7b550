// Searches with a regular expression of XPath, which unlike a pattern of XSD has groups and prefers some matches to
// others. It backtracks, but never tries a fork twice at one place, so its time is linear in the text. Only
// back-references forbid that, and then the limit on work applies.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/host.h"
#include "xpath/work.h"
#include "xsd/load/store.h"
#include "xsd/regex/pattern_syntax.h"

namespace rowtree::xpath {

class Regex {
 public:
  /// Throws `Failure`.
  Regex(std::string_view source, std::string_view flags);

  /// Begins a series of searches in `text`.
  void start(std::string_view text, Host& host, Work& work);
  /// Finds the next match, after the last.
  bool find();
  /// Of the last match; the group 0 is the whole. Empty for a group that took no part.
  [[nodiscard]] std::string_view group(std::size_t number) const;
  [[nodiscard]] std::size_t groups() const { return syntax_.groups; }
  [[nodiscard]] std::size_t size() const { return code_.size(); }

 private:
  enum class Code : std::uint8_t { character, fork, jump, save, progress, line_start, line_end, reference, accept };

  struct Instruction {
    Code code;
    /// A class, a register or a group; or where to go on first.
    std::uint32_t first = 0;
    /// Of a fork: where to go on otherwise, and its number.
    std::uint32_t second = 0;
    std::uint32_t fork = 0;
  };
  /// What to try next; or, with `restores`, a register and its former value.
  struct Choice {
    std::uint32_t target : 31;
    bool restores : 1;
    std::uint32_t place;
  };
  struct Membership {
    /// 0 until it is known, then 1 for no and 2 for yes.
    std::array<std::uint8_t, 128> ascii{};
    std::map<char32_t, bool> others;
  };

  void emit(const xsd::Expression& expression);
  void emit_alternatives(const xsd::Expression& expression);
  void emit_repeat(const xsd::Expression& repeat);
  std::uint32_t add(Code code, std::uint32_t first = 0);
  void aim(std::uint32_t fork, bool is_reluctant);

  bool match_at(std::uint32_t start);
  /// Runs one thread until it fails or accepts.
  bool run(std::uint32_t at, std::uint32_t place);
  bool is_first_visit(std::uint32_t fork, std::uint32_t place);
  bool takes_character(std::uint32_t character_class, std::uint32_t& place);
  bool takes_group(std::uint32_t number, std::uint32_t& place);
  bool is_member(std::uint32_t character_class, std::string_view character);

  xsd::Store store_;
  xsd::PatternSyntax syntax_;
  std::vector<Instruction> code_;
  std::vector<Membership> memberships_;
  std::uint32_t forks_ = 0;
  std::size_t effort_ = 0;
  bool has_references_ = false;
  bool ignores_case_;
  bool is_multiline_;

  std::string_view text_;
  Host* host_ = nullptr;
  Work* work_ = nullptr;
  std::uint32_t next_start_ = 0;
  /// The start and end of each group, and then where each loop's round began.
  std::vector<std::uint32_t> registers_;
  std::vector<Choice> choices_;
  /// By place and fork.
  std::vector<bool> visited_;
};

/// Each expression is compiled once, as long as there are not too many.
class Regexes {
 public:
  /// It lasts until the next call.
  Regex& get(std::string_view source, std::string_view flags, Work& work);

 private:
  std::map<std::string, std::unique_ptr<Regex>> known_;
  std::size_t size_ = 0;
};

}  // namespace rowtree::xpath
