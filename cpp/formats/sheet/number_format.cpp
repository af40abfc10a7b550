#include "formats/sheet/number_format.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "base/utf8.h"
#include "formats/sheet/stored_number.h"

namespace rowtree::sheet {
namespace {

using Condition = FormatSection::Condition;

constexpr std::size_t kNowhere = std::string_view::npos;
/// Excel takes 255 characters.
constexpr std::size_t kLongestCode = 1024;
constexpr std::string_view kPlaces = "\1\2";

/// A section, taken apart.
struct Spelling {
  /// What has a meaning, in lower case. Fixed text is a space, and an elapsed unit `[`.
  std::string symbols;
  /// What it shows: its fixed text, and its digits' places.
  std::string shown;
  std::optional<Condition> condition;
  bool is_general = false;

  void add_text(std::string_view text) {
    symbols += ' ';
    for (const char byte : text) {
      if (!kPlaces.contains(byte)) shown += byte;
    }
  }
};

std::string_view take_character(std::string_view& rest) {
  const std::string_view character = rest.substr(0, rest.empty() ? 0 : utf8::sequence_length(rest.front()));
  rest.remove_prefix(character.size());
  return character;
}

void read_brackets(std::string_view inside, Spelling& spelling) {
  const std::string lower = lower_case(inside);
  if (take(inside, '$')) {
    spelling.add_text(take_until(inside, "-"));
  } else if (lower.find_first_of("hms") == 0 && lower.find_first_not_of(lower.front()) == kNowhere) {
    spelling.symbols += '[';
  } else if (inside.find_first_of("<=>") == 0) {
    Condition& condition = spelling.condition.emplace();
    condition.takes_less = take(inside, '<');
    condition.takes_more = take(inside, '>');
    condition.takes_equal = take(inside, '=');
    condition.limit = StoredNumber::read(trimmed(inside)).value_or(StoredNumber()).approximation();
  }
}

/// A run of letters is a date's if all of them can be. Any other is General in some language, or an unquoted unit.
void read_word(std::string_view& rest, Spelling& spelling) {
  const auto is_in_word = [](char byte) { return is_letter(byte) || (byte & 0x80) != 0; };
  const auto is_accented = [](char byte) { return byte == '\xC3' || byte == '\xC4' || byte == '\xC5'; };
  const auto take_run = [&] {
    const std::string_view run(rest.begin(), std::ranges::find_if_not(rest, is_in_word));
    rest.remove_prefix(run.size());
    return run;
  };
  const std::string_view word = take_run();
  const std::string lower = lower_case(word);
  // Japanese, Chinese and Korean write `G/` and their word for "standard".
  const bool is_asian_general = lower == "g" && rest.size() > 1 && rest[0] == '/' && (rest[1] & 0x80) != 0;
  if (is_asian_general || has_word("general standard standaard geral estándar yleinen allmänt genel", lower)) {
    if (is_asian_general && take(rest, '/')) take_run();
    spelling.is_general = true;
    return;
  }
  if (lower == "e" && rest.find_first_of("+-") == 0) {
    spelling.symbols += '^';
    return;
  }
  const bool can_be_date = std::ranges::none_of(word, [&](char byte) {
    return is_accented(byte) || (is_letter(byte) && !std::string_view("ymdhsegbaptz").contains(to_lower(byte)));
  });
  spelling.add_text(word);
  if (can_be_date) spelling.symbols.replace(spelling.symbols.size() - 1, 1, lower);
}

Spelling take_section(std::string_view& rest) {
  Spelling spelling;
  while (!rest.empty() && !take(rest, ';')) {
    if (is_letter(rest.front()) || (rest.front() & 0x80) != 0) {
      read_word(rest, spelling);
    } else if (take(rest, '[')) {
      read_brackets(take_until(rest, "]"), spelling);
      take(rest, ']');
    } else if (take(rest, '"')) {
      spelling.add_text(take_until(rest, "\""));
      take(rest, '"');
    } else if (take(rest, '\\')) {
      spelling.add_text(take_character(rest));
    } else if (take(rest, '_') || take(rest, '*')) {
      // These two only align.
      take_character(rest);
    } else if (const std::string_view symbol = take_character(rest); symbol.find_first_of("0#?") == 0) {
      spelling.symbols += symbol;
      spelling.shown += symbol == "0" ? FormatSection::kPaddedPlace : FormatSection::kOptionalPlace;
    } else {
      spelling.add_text(symbol);
      spelling.symbols.back() = symbol.front();
    }
  }
  return spelling;
}

bool remove_word(std::string& symbols, std::string_view word) {
  const std::size_t at = symbols.find(word);
  if (at != kNowhere) symbols.erase(at, word.size());
  return at != kNowhere;
}

/// `Shows::literal` if it has no part of a date or time.
Shows temporal_kind(std::string symbols) {
  const auto has_any = [&](std::string_view some) { return symbols.find_first_of(some) != kNowhere; };
  if (has_any("[")) return Shows::duration;
  const bool has_half_day = remove_word(symbols, "am/pm") || remove_word(symbols, "a/p");
  const bool has_time = has_half_day || has_any("hs");
  // `e`, `g` and `b` are the years and eras of other calendars. `m` and `mm` are minutes beside a time.
  const bool has_date = has_any("ydegb") || symbols.contains("mmm") || (has_any("m") && !has_time);
  if (has_date) return has_time ? Shows::date_and_time : Shows::date;
  return has_time ? Shows::time : Shows::literal;
}

std::optional<int> zone_in(std::string_view shown) {
  shown = trimmed(shown);
  if (shown.ends_with(" UTC")) return 0;
  constexpr std::size_t kOffsetSize = sizeof "+01:00" - 1;
  std::string_view offset = shown.substr(shown.size() - std::min(shown.size(), kOffsetSize));
  const bool is_west = take(offset, '-');
  if (!is_west && !take(offset, '+')) return {};
  const std::size_t hours = small_number(take_digits(offset), SIZE_MAX);
  const std::size_t minutes = take(offset, ':') ? small_number(offset, SIZE_MAX) : SIZE_MAX;
  if (hours > 23 || minutes > 59) return {};
  return static_cast<int>(hours * 60 + minutes) * (is_west ? -1 : 1);
}

/// `shown` without the characters among `unwanted`.
std::string without(std::string_view shown, std::string_view unwanted) {
  std::string kept;
  while (!shown.empty()) {
    if (const std::string_view character = take_character(shown); !unwanted.contains(character)) kept += character;
  }
  return kept;
}

void describe_digits(const Spelling& spelling, FormatSection& section) {
  const std::string_view symbols = spelling.symbols;
  const std::string_view shown = spelling.shown;
  const std::size_t first = shown.find_first_of(kPlaces);
  const std::string_view digits = shown.substr(first, shown.find_last_of(kPlaces) + 1 - first);
  const std::size_t point = symbols.substr(0, symbols.find_last_of("0#?")).find('.');
  if (point != kNowhere && !symbols.contains('^'))
    section.decimals = std::min(symbols.find_first_not_of("0#?", point + 1), symbols.size()) - point - 1;
  section.is_percentage = symbols.contains('%');
  if (section.is_percentage) section.decimals += 2;

  const bool is_padded = std::ranges::count(digits, FormatSection::kPaddedPlace) > 1 ||
                         (digits.front() == FormatSection::kPaddedPlace && digits.back() != digits.front());
  const bool has_inner_text = digits.find_first_not_of(kPlaces) != kNowhere;
  // Where the locale lacks a mark, people type it: `# ##0`, `#'##0`, `##\,##\,##0`.
  const bool is_grouped_by_hand =
      has_inner_text && !is_padded && digits.ends_with("\2\2\1") && without(digits, "\1\2 ,.'’\u00A0\u202F").empty();
  const bool is_fraction = symbols.contains('/') && (symbols.contains('?') || symbols.contains("#/"));
  const bool is_grouped = symbols.contains("#,") || symbols.contains("0,");
  section.is_quantity = point != kNowhere || is_grouped || is_grouped_by_hand || is_fraction || symbols.contains('^');
  if (section.is_quantity || section.is_percentage || (!is_padded && !has_inner_text)) return;
  section.shows = Shows::mask;
  section.mask = trimmed(shown);
}

FormatSection describe(const Spelling& spelling) {
  FormatSection section;
  const std::string_view symbols = spelling.symbols;
  // Beside a digit's place, letters are a unit that was left unquoted. Seconds may have decimals.
  const std::size_t place = symbols.find_first_of("0#?");
  const bool is_of_seconds = place != kNowhere && place >= 2 && symbols[place] == '0' &&
                             (symbols[place - 2] == 's' || symbols[place - 2] == '[') && !is_letter(symbols[place - 1]);
  if (place != kNowhere && !is_of_seconds && !symbols.contains('[')) {
    describe_digits(spelling, section);
  } else if (!spelling.is_general) {
    section.shows = temporal_kind(spelling.symbols);
    section.offset_minutes = zone_in(spelling.shown);
  }
  return section;
}

std::string label_of(const Spelling& spelling) {
  std::string label = without(spelling.shown, "\1\2 \u00A0\u202F\u200E\u200F()+-−▲▼△.,'’/%0123456789");
  // One currency may be shown by its code in one cell, and by its sign in the next.
  if (label == "EUR") return "€";
  if (label == "GBP") return "£";
  return label == "USD" ? "$" : label;
}

}  // namespace

void FormatSection::append_masked(std::string_view digits, Buffer& out) const {
  const auto is_place = [](char byte) { return byte == kPaddedPlace || byte == kOptionalPlace; };
  auto places_left = static_cast<std::size_t>(std::ranges::count_if(mask, is_place));
  if (digits == "0") digits = {};
  for (const char byte : mask) {
    if (!is_place(byte)) {
      out.push(byte);
      continue;
    }
    // The first place takes all digits that the others have no room for.
    const std::size_t taken = digits.size() - std::min(digits.size(), --places_left);
    out.append(taken == 0 && byte == kPaddedPlace ? "0" : digits.substr(0, taken));
    digits.remove_prefix(taken);
  }
}

NumberFormat::NumberFormat(std::string_view code) {
  constexpr std::size_t kMostSections = 3;
  code = utf8::prefix(code, kLongestCode);
  std::vector<Spelling> spellings;
  for (bool has_more = !code.empty(); has_more && spellings.size() < kMostSections;) {
    const char* const start = code.data();
    Spelling spelling = take_section(code);
    has_more = !code.empty() || (code.data() != start && code.data()[-1] == ';');
    // A section with `@` is for text.
    if (!spelling.symbols.contains('@')) spellings.push_back(std::move(spelling));
  }
  if (spellings.empty()) return;

  sections_.clear();
  std::optional<std::string> label;
  for (const Spelling& spelling : spellings) {
    // Without conditions, the sections are for positive numbers, negative ones and zero. The last takes what is left.
    const Condition by_sign{.takes_less = !sections_.empty(),
                            .takes_equal = sections_.empty() && spellings.size() == 2,
                            .takes_more = sections_.empty()};
    FormatSection& section = sections_.emplace_back(describe(spelling));
    section.condition = spelling.condition.value_or(by_sign);
    if (section.shows == Shows::literal) continue;
    if (main().shows == Shows::literal) main_ = sections_.size() - 1;
    is_plain_ = is_plain_ && section.shows == Shows::number && !section.is_percentage;
    const std::string own = section.shows == Shows::number ? label_of(spelling) : "";
    label = label.value_or(own) == own ? own : "";
  }
  label_ = label.value_or("");
  is_plain_ = is_plain_ && label_.empty();
}

NumberFormat NumberFormat::built_in(std::uint64_t id) {
  const auto is_among = [id](std::uint64_t first, std::uint64_t last) { return id >= first && id <= last; };
  // From 27 to 36 and from 50 to 58 they are Chinese, Japanese and Korean, and from 71 Thai.
  if (id == 22 || id == 77) return NumberFormat("d h");
  if (id == 46 || id == 79) return NumberFormat("[h]");
  if (is_among(34, 35) || is_among(52, 53) || is_among(55, 56)) {
    NumberFormat format("d");
    format.sections_.front().shows = Shows::date_or_time;
    return format;
  }
  if (is_among(18, 21) || is_among(32, 33) || is_among(45, 47) || is_among(75, 80)) return NumberFormat("h");
  if (is_among(14, 17) || is_among(27, 36) || is_among(50, 58) || is_among(71, 81)) return NumberFormat("d");
  if (is_among(9, 10)) return NumberFormat(id == 9 ? "0%" : "0.00%");
  if (id == 2 || id == 4 || is_among(7, 8) || is_among(39, 40) || is_among(43, 44)) return NumberFormat("0.00");
  return NumberFormat(is_among(3, 13) || is_among(37, 42) ? "#,##0" : "");
}

const NumberFormat& NumberFormat::general() {
  static const NumberFormat kGeneral;
  return kGeneral;
}

const FormatSection& NumberFormat::section_for(double value) const {
  return *std::find_if(sections_.begin(), sections_.end() - 1,
                       [value](const FormatSection& section) { return section.condition.holds(value); });
}

void Formats::spell(std::uint64_t id, std::string_view code) {
  hold(sizeof(FormatSection) * 4 + code.size());
  by_id_[id] = NumberFormat(code);
}

void Formats::add_style(std::uint64_t format_id) {
  const auto [found, is_new] = by_id_.try_emplace(format_id);
  hold(is_new ? sizeof(FormatSection) * 2 : sizeof(const NumberFormat*));
  if (is_new) found->second = NumberFormat::built_in(format_id);
  styles_.push_back(&found->second);
}

const NumberFormat* Formats::spelled(std::string_view code) {
  if (const auto found = by_code_.find(code); found != by_code_.end()) return &found->second;
  hold(sizeof(FormatSection) * 4 + 2 * code.size());
  return &by_code_.try_emplace(std::string(code), code).first->second;
}

void Formats::hold(std::size_t bytes) {
  if (!lease_.resize(lease_.bytes() + bytes)) lease_.refuse({}, {"the workbook's number formats"});
}

}  // namespace rowtree::sheet
