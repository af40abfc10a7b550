// Speed: warm
#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <utility>

#include "base/hints.h"
#include "base/text.h"
#include "base/utf8.h"
#include "stages/formula/operations.h"

namespace rowtree::formula {
namespace {

/// From the IBAN registry. A country that joins later is checked by its digits alone.
constexpr std::string_view kIbanLengths =
    "DE22FR27NL18ES24IT27BE16AT20GB22CH21AD24AE23AL28AZ28BA20BG22BH22BI27BR29BY28CR22CY28CZ24DJ27DK18DO28EE20EG29FI18"
    "FK18FO18GE22GI23GL18GR27GT28HR21HU28IE22IL23IQ23IS26JO30KW30KZ20LB28LC32LI21LT20LU20LV21LY25MC27MD24ME22MK19MN20"
    "MR27MT31MU30NI28NO15OM23PK24PL28PS29PT25QA29RO24RS22RU33SA24SC31SD18SE24SI19SK24SM27SO23ST25SV28TL23TN24TR26UA29"
    "VA22VG24XK20YE30";

/// Where the text goes on after `count` characters.
std::size_t skip(std::string_view text, std::int64_t count) {
  std::size_t at = 0;
  for (; count > 0 && at < text.size(); --count) at += utf8::sequence_length(text[at]);
  return at;
}

/// Nothing for a blank.
std::optional<std::int64_t> count_at(Term& term, std::size_t index, std::int64_t least) {
  if (index >= term.operands.size()) return least == 0 ? 1 : 0;
  const Datum* value = term.operand(index);
  if (value == nullptr) return {};
  const std::int64_t count = whole_number(value->number);
  if (count < least) refuse({"a count or position in a text is ", count, ", but must be at least ", least});
  return count;
}

/// Unlike `find`, it takes linear time whatever the texts.
const char* search(std::string_view text, std::string_view sought) {
  return static_cast<const char*>(sought.size() == 1 ? std::memchr(text.data(), sought[0], text.size())
                                                     : memmem(text.data(), text.size(), sought.data(), sought.size()));
}

/// In `ascii_translations`. The byte after it stands for a replacement that is not ASCII.
constexpr unsigned char kRemoved = 0x80;

std::string_view translated(std::string_view character, std::string_view from, std::string_view to) {
  const char* found = from.empty() ? nullptr : search(from, character);
  if (found == nullptr) return character;
  if (to.empty()) return to;
  to.remove_prefix(skip(to, static_cast<std::int64_t>(utf8::count_characters({from.data(), found}))));
  return to.substr(0, skip(to, 1));
}

/// ISO 7064, MOD 97-10, of digits and capitals. A letter counts as 10 to 35.
std::uint64_t remainder_by_97(std::string_view symbols) {
  std::uint64_t remainder = 0;
  for (std::size_t at = 0; at < symbols.size(); remainder %= 97) {
    // Eight symbols fit beside a remainder.
    for (const std::size_t end = std::min(at + 8, symbols.size()); at < end; ++at) {
      const std::uint64_t symbol = static_cast<unsigned char>(symbols[at]);
      remainder = symbol < 'A' ? remainder * 10 + (symbol - '0') : remainder * 100 + (symbol - 'A' + 10);
    }
  }
  return remainder;
}

}  // namespace

const Datum* concatenation(Term& term) {
  term.buffer.clear();
  for (Term* operand : term.operands) term.write(operand->get()->text);
  return term.give_text(term.buffer.view());
}

const Datum* change_case(Term& term) {
  const std::string_view text = term.text_operand(0);
  term.count_text(text.size());
  term.buffer.clear();
  term.evaluation->environment->append_cased(term.buffer, text, term.variant == 1);
  return term.give_text(term.buffer.view());
}

const Datum* trim(Term& term) {
  const Datum* cell = term.operand(0);
  const std::string_view rest = without_spaces(cell->text);
  term.datum.cell_type = cell->cell_type;
  if (std::ranges::adjacent_find(rest, [](char one, char next) { return one == ' ' && next == ' '; }) == rest.end())
    return term.give_text(rest);
  term.count_text(rest.size());
  term.buffer.clear();
  for (std::size_t at = 0; at < rest.size(); ++at) {
    if (rest[at] != ' ' || rest[at - 1] != ' ') term.buffer.push(rest[at]);
  }
  return term.give_text(term.buffer.view());
}

const Datum* part_of_text(Term& term) {
  std::string_view text = term.text_operand(0);
  const std::optional<std::int64_t> start = term.variant == 'M' ? count_at(term, 1, 1) : 1;
  const std::optional<std::int64_t> count = count_at(term, term.variant == 'M' ? 2 : 1, 0);
  if (!start || !count) return term.give_text({});
  text.remove_prefix(
      skip(text, term.variant == 'R' ? static_cast<std::int64_t>(utf8::count_characters(text)) - *count : *start - 1));
  return term.give_text(text.substr(0, skip(text, *count)));
}

const Datum* length(Term& term) {
  return term.give_integer(static_cast<std::int64_t>(utf8::count_characters(term.text_operand(0))));
}

const Datum* substitute(Term& term) {
  const Datum* original = term.operand(0);
  std::string_view rest = original->text;
  const std::string_view sought = term.text_operand(1);
  const std::string_view replacement = term.text_operand(2);
  // 0 is every one.
  const std::optional<std::int64_t> wanted = count_at(term, 3, 1);
  if (!wanted || sought.empty()) return term.give_text(wanted ? rest : "");
  term.buffer.clear();
  for (std::int64_t seen = 1; !rest.empty(); ++seen) {
    const char* found = search(rest, sought);
    if (found == nullptr) break;
    term.write({rest.data(), found});
    term.write(*wanted == 0 || *wanted == seen ? replacement : sought);
    rest = {found + sought.size(), rest.data() + rest.size()};
  }
  if (rest.size() == original->text.size()) return original;
  term.write(rest);
  return term.give_text(term.buffer.view());
}

const Datum* text_join(Term& term) {
  const std::string_view delimiter = term.text_operand(0);
  const Datum* skips_blanks = term.operand(1);
  term.buffer.clear();
  bool is_first = true;
  for (std::size_t at = 2; at < term.operands.size(); ++at) {
    const Datum* value = term.operand(at);
    if (skips_blanks != nullptr && skips_blanks->truth && is_blank(Type::text, value)) continue;
    if (!std::exchange(is_first, false)) term.write(delimiter);
    term.write(value->text);
  }
  return term.give_text(term.buffer.view());
}

const Datum* find_text(Term& term) {
  const std::string_view sought = term.text_operand(0);
  const std::string_view text = term.text_operand(1);
  const char* found = sought.empty() || text.empty() ? nullptr : search(text, sought);
  if (found == nullptr) return term.give_integer(0);
  return term.give_integer(static_cast<std::int64_t>(utf8::count_characters({text.data(), found})) + 1);
}

ROWTREE_COLD const Datum* ascii_translations(Term& term) {
  const std::string_view from = term.text_operand(0);
  const std::string_view to = term.text_operand(1);
  term.buffer.clear();
  for (unsigned char code = 0; code < kRemoved; ++code) {
    const auto character = static_cast<char>(code);
    const std::string_view twin = translated({&character, 1}, from, to);
    term.buffer.push(twin.size() == 1 ? twin[0] : static_cast<char>(twin.empty() ? kRemoved : kRemoved + 1));
  }
  return term.give_text(term.buffer.view());
}

const Datum* translate(Term& term) {
  std::string_view rest = term.text_operand(0);
  const std::string_view from = term.text_operand(1);
  const std::string_view to = term.text_operand(2);
  if (from.empty() || rest.empty()) return term.give_text(rest);
  const char* table = term.operands.size() > 3 ? term.text_operand(3).data() : nullptr;
  term.buffer.clear();
  while (!rest.empty()) {
    if (table != nullptr) {
      char* const start = term.buffer.reserve(rest.size());
      char* end = start;
      for (; !rest.empty() && static_cast<unsigned char>(rest[0]) < kRemoved; rest.remove_prefix(1)) {
        const auto twin = static_cast<unsigned char>(table[static_cast<unsigned char>(rest[0])]);
        if (twin > kRemoved) break;
        *end = static_cast<char>(twin);
        end += twin < kRemoved ? 1 : 0;
      }
      term.count_text(static_cast<std::size_t>(end - start));
      term.buffer.commit(end);
      if (rest.empty()) break;
    }
    const std::string_view character = rest.substr(0, skip(rest, 1));
    rest.remove_prefix(character.size());
    term.write(translated(character, from, to));
  }
  return term.give_text(term.buffer.view());
}

const Datum* escape_url(Term& term) {
  constexpr std::string_view kAllowed = "-._~:/?#@!$&'()*+,;=";
  constexpr std::string_view kHex = "0123456789ABCDEF";
  const std::string_view text = term.text_operand(0);
  // Brackets may stand only around an IPv6 host.
  const std::size_t slashes = text.find("//");
  const std::size_t host_end = slashes == std::string_view::npos ? 0 : text.find_first_of("/?#", slashes + 2);
  term.buffer.clear();
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    const bool is_escape =
        byte == '%' && at + 2 < text.size() && is_hex_digit(text[at + 1]) && is_hex_digit(text[at + 2]);
    const bool is_of_host = at < host_end && (byte == '[' || byte == ']');
    if (is_letter(byte) || is_digit(byte) || is_escape || is_of_host || kAllowed.contains(byte)) {
      term.write(text.substr(at, 1));
    } else {
      const auto value = static_cast<unsigned char>(byte);
      const std::array<char, 3> escaped{'%', kHex[value / 16], kHex[value % 16]};
      term.write({escaped.data(), escaped.size()});
    }
  }
  return term.give_text(term.buffer.view());
}

const Datum* mod97(Term& term) {
  const std::string_view text = term.text_operand(0);
  const auto is_symbol = [](char byte) { return is_digit(byte) || (byte >= 'A' && byte <= 'Z'); };
  if (text.empty() || !std::ranges::all_of(text, is_symbol)) return nullptr;
  return term.give_integer(static_cast<std::int64_t>(remainder_by_97(text)));
}

const Datum* iban(Term& term) {
  constexpr std::size_t kShortest = 15;
  constexpr std::size_t kLongest = 34;
  const Term& source = *term.operands[0];
  const std::string_view text = without_spaces(term.text_operand(0));
  if (text.empty()) return term.give_text({});
  char* const start = term.buffer.reserve(kLongest + 4);
  std::size_t size = 0;
  for (std::size_t at = 0; at < text.size() && size <= kLongest;) {
    if (is_digit(text[at]) || is_letter(text[at])) {
      start[size++] = static_cast<char>(is_digit(text[at]) ? text[at] : text[at] & ~' ');
      ++at;
    } else if (const std::size_t space = space_length(text.substr(at))) {
      at += space;
    } else {
      refuse_text(source, text, {"is not an IBAN, which has only letters, digits and spaces"});
    }
  }
  if (size < 4 || is_digit(start[0]) || is_digit(start[1]) || !is_digit(start[2]) || !is_digit(start[3])) {
    refuse_text(source, text, {"is not an IBAN, which begins with two letters and two digits"});
  }
  std::size_t expected = std::clamp(size, kShortest, kLongest);
  for (const char* entry = kIbanLengths.data(); *entry != 0; entry += 4) {
    if (entry[0] != start[0] || entry[1] != start[1]) continue;
    expected = static_cast<std::size_t>(number_up_to({entry + 2, 2}, kLongest));
    break;
  }
  if (size != expected) {
    refuse_text(source, text,
                {"is too ", size < expected ? "short" : "long", " for an IBAN, which has ", expected,
                 " letters and digits in ", std::string_view(start, 2)});
  }
  // The first four go to the end.
  std::memcpy(start + size, start, 4);
  if (remainder_by_97({start + 4, size}) != 1)
    refuse_text(source, text, {"is a mistyped IBAN: its check digits do not fit"});
  return term.give_text({start, size});
}

}  // namespace rowtree::formula
