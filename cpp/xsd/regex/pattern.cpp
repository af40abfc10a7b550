// Speed: warm
#include "xsd/regex/pattern.h"

#include <algorithm>
#include <cstring>
#include <string>

#include "base/error.h"
#include "base/utf8.h"

namespace rowtree::xsd {
namespace {

constexpr std::size_t kLeastHorizon = 64;
constexpr std::size_t kMostTableBytes = std::size_t{4} << 20;
constexpr std::uint32_t kPageSize = 128;

}  // namespace

std::uint32_t Pattern::Catalog::number_of(const Numbers& list) {
  constexpr std::size_t kEntryBytes = 64;
  const std::string key(reinterpret_cast<const char*>(list.data()), list.size() * sizeof(std::uint32_t));
  std::uint32_t& number = numbers_[key];
  if (number == 0) {
    lists_.emplace_back(numbers_.find(key)->first);
    number = static_cast<std::uint32_t>(lists_.size());
    bytes_ += key.size() + kEntryBytes;
  }
  return number;
}

void Pattern::Catalog::copy(std::uint32_t number, Numbers& list) const {
  const std::string_view key = lists_[number - 1];
  list.resize(key.size() / sizeof(std::uint32_t));
  if (!key.empty()) std::memcpy(list.data(), key.data(), key.size());
}

void Pattern::Catalog::clear() {
  numbers_.clear();
  lists_.clear();
  bytes_ = 0;
}

Pattern::Pattern(std::string_view source, Host& host)
    : source_(source), host_(host), syntax_(parse_pattern(source, store_)) {}

bool Pattern::matches(std::string_view value) {
  if (value.size() >= horizon_) [[unlikely]]
    extend_horizon(utf8::count_characters(value));
  std::uint32_t row = row_size_;
  const char* end = value.data() + value.size();
  for (const char* at = value.data(); at < end;) {
    const auto byte = static_cast<unsigned char>(*at);
    const std::uint32_t next = byte < kPageSize ? table_[row + ascii_symbols_[byte]] : 0;
    if (next != 0) [[likely]] {
      row = next;
      ++at;
    } else {
      row = follow(row, utf8::decode(at));
    }
  }
  return table_[row + row_size_ - 1] != 0;
}

void Pattern::extend_horizon(std::size_t length) {
  if (length < horizon_) return;
  // Room to spare saves building again for each longer value, but whether a value can be checked must depend on
  // that value alone.
  horizon_ = 0;
  for (const std::size_t horizon : {std::max(length * 2, kLeastHorizon), length + 1}) {
    if (!automaton_.build(*syntax_.root, static_cast<std::uint32_t>(horizon))) continue;
    horizon_ = horizon;
    clear_table();
    return;
  }
  fail("LIMIT_PATTERN", {},
       {"the counts in the pattern ", excerpt(source_), " are too large to check a value of ", length, " characters"});
}

std::uint32_t Pattern::symbol_of(char32_t character) {
  std::uint32_t* symbol = &ascii_symbols_[character % kPageSize];
  if (const std::uint32_t page = character / kPageSize; page > 0) {
    if (page >= page_starts_.size()) page_starts_.resize(page + 1);
    if (page_starts_[page] == 0) {
      page_starts_[page] = static_cast<std::uint32_t>(pages_.size() + 1);
      pages_.resize(pages_.size() + kPageSize);
    }
    symbol = &pages_[page_starts_[page] - 1 + (character % kPageSize)];
  }
  if (*symbol == 0) {
    classes_.clear();
    for (std::uint32_t i = 0; i < syntax_.classes.size(); ++i) {
      if (syntax_.classes[i]->contains(character, host_)) classes_.push_back(i);
    }
    *symbol = symbols_.number_of(classes_);
  }
  return *symbol;
}

std::uint32_t Pattern::follow(std::uint32_t row, char32_t character) {
  const std::uint32_t symbol = symbol_of(character);
  const bool fits = symbol + 1 < row_size_;
  if (fits && table_[row + symbol] != 0) return table_[row + symbol];

  rows_.copy(row / row_size_, from_);
  if (!fits || rows_.bytes() + (table_.size() * sizeof(std::uint32_t)) > kMostTableBytes) {
    if (!fits) row_size_ *= 2;
    clear_table();
    row = row_of(from_);
  }
  symbols_.copy(symbol, classes_);
  automaton_.step(from_, classes_, to_);
  const std::uint32_t next = row_of(to_);
  table_[row + symbol] = next;
  return next;
}

std::uint32_t Pattern::row_of(const Numbers& states) {
  const std::uint32_t row = rows_.number_of(states) * row_size_;
  if (row >= table_.size()) {
    table_.resize(row + row_size_);
    table_.back() = !states.empty() && states.front() == Automaton::kAccepting ? 1 : 0;
  }
  return row;
}

void Pattern::clear_table() {
  rows_.clear();
  table_.clear();
  automaton_.start(to_);
  row_of(to_);
}

}  // namespace rowtree::xsd
