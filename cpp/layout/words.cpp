// Speed: warm
#include "layout/words.h"

#include <algorithm>
#include <array>
#include <bit>
#include <string>

#include "base/hints.h"
#include "base/text.h"

namespace rowtree::table {
namespace {

/// With ASCII letters in lower case. Each ends in '|'.
constexpr std::string_view kTotals =
    "total|totals|subtotal|subtotals|sub-total|sub total|grand total|sum|summe|summen|gesamt|gesamtsumme|gesamtbetrag|"
    "gesamtergebnis|insgesamt|zwischensumme|totaal|subtotaal|totale|totalt|totaux|sous-total|total général|suma|summa|"
    "razem|celkem|toplam|yhteensä|összesen|Итого|Всего|合計|合计|小計|小计|総計|总计|합계|";
constexpr std::string_view kMeans =
    "average|averages|mean|avg|durchschnitt|mittelwert|moyenne|promedio|media|média|gemiddelde|平均|평균|";
constexpr std::string_view kOtherFigures = "min|max|minimum|maximum|median|count|anzahl|";

constexpr std::size_t kEdge = 3;
constexpr std::size_t kSlots = 1024;

/// Two hashes of three bytes. With one, a common word that happens to share it would slow every row of prose.
constexpr std::array<std::size_t, 2> slots_of(const char* edge) {
  const auto byte = [edge](std::size_t at) {
    return static_cast<std::size_t>(static_cast<unsigned char>(edge[at])) | ' ';
  };
  return {(byte(0) * 131 + byte(1) * 23 + byte(2)) % kSlots, (byte(0) * 37 + byte(1) * 293 + byte(2) * 71) % kSlots};
}

/// For each hash, one bit for the size of each word for a total that begins with those bytes, or ends with them.
using Sizes = std::array<std::uint16_t, kSlots>;
struct Edges {
  Sizes begin{};
  Sizes end{};
};

constexpr Edges kTotalEdges = [] {
  Edges edges;
  for (const std::string_view words : {kTotals, kMeans, kOtherFigures}) {
    for (std::size_t start = 0, end = 0; start < words.size(); start = end + 1) {
      end = words.find('|', start);
      const auto size_bit = static_cast<std::uint16_t>(1U << (end - start - kEdge));
      for (const std::size_t slot : slots_of(words.data() + start)) edges.begin[slot] |= size_bit;
      for (const std::size_t slot : slots_of(words.data() + end - kEdge)) edges.end[slot] |= size_bit;
    }
  }
  return edges;
}();

ROWTREE_INLINE unsigned sizes_at(const Sizes& sizes, const char* edge) {
  const auto [first, second] = slots_of(edge);
  return sizes[first] & sizes[second];
}

std::size_t lowest_size(unsigned sizes) { return kEdge + static_cast<std::size_t>(std::countr_zero(sizes)); }

std::string_view last_word(std::string_view text) { return text.substr(text.find_last_of(" _") + 1); }

bool is_enclosed(std::string_view text) {
  return (text.starts_with('[') && text.ends_with(']')) || (text.starts_with('(') && text.ends_with(')'));
}

bool is_small_letter(char byte) { return byte >= 'a' && byte <= 'z'; }

/// Of a word that ends in a point.
bool is_abbreviation(std::string_view word) {
  word.remove_suffix(1);
  return word.size() < 2 || word.contains('.') || find_word("ltd|inc|co|corp|bros|jr|sr|st|rd|ave|str|", word) >= 0;
}

/// "Printed on Monday" does, and "Printed cotton" does not.
bool opens_note(std::string_view text) {
  for (const std::string_view sign : {"©", "(c) ", "* ", "**", "# ", "--"}) {
    if (text.starts_with(sign)) return true;
  }
  std::string_view rest = text;
  const std::string_view first = take_until(rest, " :");
  const bool has_colon = take(rest, ':');
  rest = trimmed(rest);
  const std::string_view second = take_until(rest, " :");
  const bool precedes_number = !second.empty() && is_digit(second.front());
  if (find_word("page|seite|stand|", first) >= 0) return precedes_number || has_colon;
  if (find_word("end|", first) >= 0) return second == "of";
  return find_word(
             "note|notes|footnotes|source|sources|copyright|confidential|disclaimer|generated|printed|exported|created|"
             "prepared|saved|updated|quelle|hinweis|erstellt|fuente|bron|",
             first) >= 0 &&
         (second.empty() || has_colon || precedes_number || has_word("on at by from with today am von", second));
}

/// Without a power: `m3`, `m^2` and `m²` are all `m`.
bool is_simple_unit(std::string_view text) {
  for (const std::string_view power : {"²", "³", "2", "3", "^"}) {
    if (text.size() > power.size() && text.ends_with(power)) text.remove_suffix(power.size());
  }
  return has_word("m s g t l h d a % ‰ € $ £ ¥ Ω", text) ||
         find_word(
             "mm|cm|dm|km|nm|um|ft|in|mi|ha|ml|cl|hl|gal|kg|mg|ug|lb|lbs|oz|ms|us|ns|sec|min|hr|hrs|hz|khz|mhz|ghz|pa|"
             "hpa|kpa|mpa|bar|mbar|psi|atm|mv|kv|ma|mah|kw|mw|gw|wh|kwh|mwh|gwh|kj|mj|kcal|kn|ohm|db|dbm|lux|mol|mmol|"
             "ppm|ppb|rpm|mph|kph|deg|degc|degf|rad|pcs|stk|kb|mb|gb|eur|usd|gbp|chf|jpy|teur|percent|seconds|minutes|"
             "hours|days|years|meters|metres|degrees|celsius|kelvin|volts|tonnes|unit|units|einheit|utc|",
             text) >= 0;
}

}  // namespace

bool may_begin_total(std::string_view cell) {
  if (cell.size() < kEdge) return false;
  for (unsigned sizes = sizes_at(kTotalEdges.begin, cell.data()); sizes != 0; sizes &= sizes - 1) {
    const std::size_t size = lowest_size(sizes);
    if (size == cell.size() || (size < cell.size() && (cell[size] == ' ' || cell[size] == ':'))) return true;
  }
  return false;
}

bool may_end_total(std::string_view cell) {
  if (cell.size() < kEdge) return false;
  for (unsigned sizes = sizes_at(kTotalEdges.end, cell.data() + cell.size() - kEdge); sizes != 0; sizes &= sizes - 1) {
    const std::size_t size = lowest_size(sizes);
    if (size == cell.size() || (size < cell.size() && cell[cell.size() - size - 1] == ' ')) return true;
  }
  return false;
}

TotalWord total_word(std::string_view label) {
  label = trimmed(label.substr(0, label.find(':')));
  const bool may_begin = may_begin_total(label);
  if (may_begin && find_word(kTotals, label) >= 0) return TotalWord::whole;
  if (!label.contains(' ')) return TotalWord::none;
  const bool has_part = (may_begin && find_word(kTotals, label.substr(0, label.find(' '))) >= 0) ||
                        (may_end_total(label) && find_word(kTotals, last_word(label)) >= 0);
  return has_part ? TotalWord::part : TotalWord::none;
}

FigureWord figure_word(std::string_view label) {
  label = trimmed(label.substr(0, label.find(':')));
  if (!may_begin_total(label)) return FigureWord::none;
  if (find_word(kMeans, label.substr(0, label.find(' '))) >= 0) return FigureWord::mean;
  return find_word(kOtherFigures, label) >= 0 ? FigureWord::other : FigureWord::none;
}

bool is_column_name(std::string_view label) {
  return find_word("name|id|date|code|number|no|no.|type|address|", last_word(label)) >= 0 ||
         find_word(
             "email|e-mail|phone|city|town|country|region|street|title|description|category|status|item|product|sku|"
             "customer|supplier|company|department|amount|price|qty|quantity|value|day|time|year|month|age|comment|"
             "firstname|lastname|surname|datum|betrag|vorname|nachname|ort|menge|preis|artikel|nom|prénom|ville|"
             "montant|nombre|fecha|importe|naam|bedrag|",
             label) >= 0;
}

bool names_record_types(std::string_view label) {
  const std::string word = lower_case(label);
  return word.ends_with("type") || word.ends_with("typ") || word.ends_with("kind") ||
         has_word("art satzart record rec", word);
}

UnitWord unit_word(std::string_view label) {
  constexpr std::size_t kLongest = 24;
  if (label.empty() || label.size() > kLongest) return UnitWord::none;
  if (label.size() == 1 && label.front() >= 'A' && label.front() <= 'Z') return UnitWord::maybe;
  const std::string lower = lower_case(label);
  if (is_enclosed(label) || lower.starts_with("in ") || lower.contains("yy") || lower.contains("hh:mm"))
    return UnitWord::sure;
  for (const std::string_view sign : {"°", "µ", "μ"}) {
    if (label.contains(sign)) return UnitWord::sure;
  }
  // Of `W/m2` and `€/piece`, one part is enough.
  for (std::string_view rest = label; !rest.empty(); take(rest, '/')) {
    if (is_simple_unit(take_until(rest, "/"))) return UnitWord::sure;
  }
  return UnitWord::none;
}

bool describes_column(std::string_view label) {
  return is_enclosed(label) || is_column_name(label) || lower_case(label).contains("yy") ||
         find_word("unit|units|einheit|text|string|", label) >= 0;
}

Prose prose_of(std::string_view text) {
  constexpr std::size_t kMostSpacesInName = 3;
  if (opens_note(text)) return Prose::note;
  std::size_t spaces = 0;
  std::size_t small_words = 0;
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at - 1] != ' ') continue;
    ++spaces;
    small_words += is_small_letter(text[at]) ? 1 : 0;
  }
  if (text.contains(": ") || (spaces > 1 && text.ends_with('.') && !is_abbreviation(last_word(text))))
    return Prose::sentence;
  return spaces > kMostSpacesInName && small_words > 2 ? Prose::phrase : Prose::name;
}

bool is_code(std::string_view label) {
  constexpr std::size_t kLongestInitials = 4;
  const auto is_capital = [](char byte) { return to_lower(byte) != byte; };
  return !label.contains(' ') && (std::ranges::any_of(label, is_digit) ||
                                  (label.size() <= kLongestInitials && std::ranges::all_of(label, is_capital)));
}

}  // namespace rowtree::table
