// Speed: warm
#include "xpath/regex.h"

#include <algorithm>

#include "base/error.h"
#include "base/hints.h"
#include "base/text.h"
#include "base/utf8.h"
#include "xpath/item.h"

namespace rowtree::xpath {
namespace {

using Syntax = xsd::Expression::Kind;

constexpr std::uint32_t kUnset = ~std::uint32_t{0};
/// Counts the parts of an expression with its counted repeats written out.
constexpr std::size_t kMostEffort = 200'000;
constexpr std::uint64_t kMostVisits = std::uint64_t{1} << 30;
constexpr std::size_t kMostChoices = std::size_t{1} << 25;

/// For the flag x: white space outside of [ ] means nothing.
std::string without_spaces(std::string_view source) {
  std::string kept;
  int depth = 0;
  bool is_escaped = false;
  for (const char byte : source) {
    if (depth == 0 && is_space(byte)) continue;
    kept += byte;
    if (!is_escaped && byte == '[') ++depth;
    if (!is_escaped && byte == ']' && depth > 0) --depth;
    is_escaped = !is_escaped && byte == '\\';
  }
  return kept;
}

[[noreturn]] ROWTREE_COLD void refuse_length(std::size_t bytes) {
  fail("LIMIT_RULES", {}, {"a text of ", bytes, " bytes is too long for its regular expression"});
}

}  // namespace

ROWTREE_COLD Regex::Regex(std::string_view source, std::string_view flags)
    : ignores_case_(flags.contains('i')), is_multiline_(flags.contains('m')) {
  if (flags.find_first_not_of("smix") != std::string_view::npos) {
    raise("FORX0001", {"the flags ", excerpt(flags), " are not among s, m, i and x"});
  }
  source = store_.keep(flags.contains('x') ? without_spaces(source) : source);
  try {
    syntax_ = xsd::parse_pattern(source, store_, {.is_xpath = true, .dot_matches_all = flags.contains('s')});
  } catch (const Error& error) {
    raise("FORX0002", {error.cause});
  }
  memberships_.resize(syntax_.classes.size());
  registers_.resize(2 * (std::size_t{syntax_.groups} + 1));
  emit(*syntax_.root);
  add(Code::accept);
  if (effort_ > kMostEffort) fail("LIMIT_RULES", {}, {"the counts in the pattern ", excerpt(source), " are too large"});
}

std::uint32_t Regex::add(Code code, std::uint32_t first) {
  code_.push_back({.code = code, .first = first, .fork = code == Code::fork ? forks_++ : 0});
  return static_cast<std::uint32_t>(code_.size() - 1);
}

/// The fork leads to what follows it, or to what is added next.
void Regex::aim(std::uint32_t fork, bool is_reluctant) {
  code_[fork].first = fork + 1;
  code_[fork].second = static_cast<std::uint32_t>(code_.size());
  if (is_reluctant) std::swap(code_[fork].first, code_[fork].second);
}

ROWTREE_COLD void Regex::emit(const xsd::Expression& expression) {
  if (++effort_ > kMostEffort) return;
  switch (expression.kind) {
    case Syntax::character:
      add(Code::character, expression.character_class);
      break;
    case Syntax::sequence:
      for (const xsd::Expression* part : expression.parts) emit(*part);
      break;
    case Syntax::alternatives:
      emit_alternatives(expression);
      break;
    case Syntax::repeat:
      emit_repeat(expression);
      break;
    case Syntax::line_start:
      add(Code::line_start);
      break;
    case Syntax::line_end:
      add(Code::line_end);
      break;
    case Syntax::back_reference:
      has_references_ = true;
      add(Code::reference, expression.group);
      break;
  }
}

ROWTREE_COLD void Regex::emit_alternatives(const xsd::Expression& expression) {
  if (expression.group != 0) add(Code::save, 2 * expression.group);
  std::vector<std::uint32_t> exits;
  for (std::size_t place = 0; place + 1 < expression.parts.size(); ++place) {
    const std::uint32_t fork = add(Code::fork);
    emit(*expression.parts[place]);
    exits.push_back(add(Code::jump));
    aim(fork, false);
  }
  emit(*expression.parts.back());
  for (const std::uint32_t exit : exits) code_[exit].first = static_cast<std::uint32_t>(code_.size());
  if (expression.group != 0) add(Code::save, (2 * expression.group) + 1);
}

ROWTREE_COLD void Regex::emit_repeat(const xsd::Expression& repeat) {
  const xsd::Expression& part = *repeat.parts[0];
  for (std::uint32_t copy = 0; copy < repeat.min && effort_ <= kMostEffort; ++copy) emit(part);
  std::vector<std::uint32_t> forks;
  if (repeat.max == xsd::kUnbounded) {
    forks.push_back(add(Code::fork));
    // A round that takes nothing must be the last.
    const auto round_start = static_cast<std::uint32_t>(registers_.size());
    if (part.matches_empty) {
      registers_.push_back(kUnset);
      add(Code::save, round_start);
    }
    emit(part);
    if (part.matches_empty) add(Code::progress, round_start);
    add(Code::jump, forks[0]);
  } else {
    for (std::uint32_t copy = repeat.min; copy < repeat.max && effort_ <= kMostEffort; ++copy) {
      forks.push_back(add(Code::fork));
      emit(part);
    }
  }
  for (const std::uint32_t fork : forks) aim(fork, repeat.is_reluctant);
}

void Regex::start(std::string_view text, Host& host, Work& work) {
  text_ = text;
  host_ = &host;
  work_ = &work;
  next_start_ = 0;
  const std::uint64_t visits = has_references_ ? 0 : std::uint64_t{forks_} * (text.size() + 1);
  if (visits > kMostVisits) refuse_length(text.size());
  work.spend(visits / 512);
  visited_.assign(static_cast<std::size_t>(visits), false);
}

bool Regex::find() {
  std::ranges::fill(registers_, kUnset);
  for (std::uint32_t start = next_start_; start <= text_.size(); ++start) {
    if ((start < text_.size() && utf8::is_continuation(text_[start])) || !match_at(start)) continue;
    next_start_ = registers_[1];
    // Forks on the way to the match have not failed, and the next search begins where the last of them lie.
    if (!has_references_)
      std::fill_n(visited_.begin() + static_cast<std::ptrdiff_t>(next_start_) * static_cast<std::ptrdiff_t>(forks_),
                  forks_, false);
    return true;
  }
  return false;
}

bool Regex::match_at(std::uint32_t start) {
  registers_[0] = start;
  choices_.clear();
  if (run(0, start)) return true;
  while (!choices_.empty()) {
    const Choice choice = choices_.back();
    choices_.pop_back();
    if (choice.restores) {
      registers_[choice.target] = choice.place;
    } else if (run(choice.target, choice.place)) {
      return true;
    }
  }
  return false;
}

bool Regex::run(std::uint32_t at, std::uint32_t place) {
  for (bool goes_on = true; goes_on;) {
    work_->spend(1);
    const Instruction& instruction = code_[at++];
    switch (instruction.code) {
      case Code::character:
        goes_on = takes_character(instruction.first, place);
        break;
      case Code::fork:
        if (!is_first_visit(instruction.fork, place)) return false;
        if (choices_.size() > kMostChoices) refuse_length(text_.size());
        choices_.push_back({instruction.second, false, place});
        at = instruction.first;
        break;
      case Code::jump:
        at = instruction.first;
        break;
      case Code::save:
        choices_.push_back({instruction.first, true, std::exchange(registers_[instruction.first], place)});
        break;
      case Code::progress:
        // Skips the jump back.
        if (registers_[instruction.first] == place) ++at;
        break;
      case Code::line_start:
        goes_on = place == 0 || (is_multiline_ && text_[place - 1] == '\n' && place < text_.size());
        break;
      case Code::line_end:
        goes_on = place == text_.size() || (is_multiline_ && text_[place] == '\n');
        break;
      case Code::reference:
        goes_on = takes_group(instruction.first, place);
        break;
      case Code::accept:
        registers_[1] = place;
        return true;
    }
  }
  return false;
}

bool Regex::is_first_visit(std::uint32_t fork, std::uint32_t place) {
  if (has_references_) return true;
  auto visited = visited_[(std::size_t{place} * forks_) + fork];
  if (visited) return false;
  visited = true;
  return true;
}

bool Regex::takes_character(std::uint32_t character_class, std::uint32_t& place) {
  if (place == text_.size()) return false;
  Membership& known = memberships_[character_class];
  const std::string_view character = text_.substr(place, utf8::sequence_length(text_[place]));
  place += static_cast<std::uint32_t>(character.size());
  if (character.size() == 1) {
    std::uint8_t& answer = known.ascii[static_cast<unsigned char>(character[0])];
    if (answer == 0) answer = is_member(character_class, character) ? 2 : 1;
    return answer == 2;
  }
  constexpr std::size_t kMostRemembered = 4096;
  if (known.others.size() > kMostRemembered) known.others.clear();
  const char* bytes = character.data();
  const auto [entry, is_new] = known.others.try_emplace(utf8::decode(bytes));
  if (is_new) entry->second = is_member(character_class, character);
  return entry->second;
}

ROWTREE_COLD bool Regex::is_member(std::uint32_t character_class, std::string_view character) {
  const auto decoded = [](std::string_view text) {
    const char* bytes = text.data();
    return utf8::decode(bytes);
  };
  std::array<char32_t, 2> cases{decoded(character), decoded(character)};
  for (std::size_t place = 0; ignores_case_ && place < cases.size(); ++place) {
    const std::string changed = host_->change_case(character, place == 0);
    if (utf8::count_characters(changed) == 1) cases[place] = decoded(changed);
  }
  return syntax_.classes[character_class]->contains(decoded(character), *host_, {cases.data(), cases.size()});
}

ROWTREE_APART bool Regex::takes_group(std::uint32_t number, std::uint32_t& place) {
  const std::string_view wanted = group(number);
  const std::string_view found = utf8::prefix(text_.substr(place), wanted.size());
  work_->spend_on_bytes(wanted.size());
  place += static_cast<std::uint32_t>(found.size());
  return found == wanted || (ignores_case_ && host_->change_case(found, false) == host_->change_case(wanted, false));
}

std::string_view Regex::group(std::size_t number) const {
  const std::uint32_t start = registers_[2 * number];
  const std::uint32_t end = registers_[(2 * number) + 1];
  return start <= end && end != kUnset ? text_.substr(start, end - start) : text_.substr(0, 0);
}

Regex& Regexes::get(std::string_view source, std::string_view flags, Work& work) {
  const std::string key = concat({flags.size(), flags, source});
  if (const auto found = known_.find(key); found != known_.end()) return *found->second;
  constexpr std::size_t kMostSize = 300'000;
  constexpr std::size_t kOwnSize = 1000;
  if (size_ > kMostSize) {
    known_.clear();
    size_ = 0;
  }
  auto regex = std::make_unique<Regex>(source, flags);
  size_ += regex->size() + kOwnSize;
  work.spend(regex->size() + source.size());
  return *(known_[key] = std::move(regex));
}

}  // namespace rowtree::xpath
