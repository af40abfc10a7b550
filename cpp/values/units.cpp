#include "values/units.h"

#include <algorithm>

#include "base/text.h"

namespace rowtree::table {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kCodes =
    "EUR USD GBP CHF JPY AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP "
    "BYN BZD CAD CDF CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB FJD FKP GEL GHS GIP GMD GNF GTQ GYD HKD "
    "HNL HRK HTG HUF IDR ILS INR IQD IRR ISK JMD JOD KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD "
    "MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR "
    "RON RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH "
    "UGX USD UYU UZS VES VND VUV WST XAF XCD XCG XOF XPF YER ZAR ZMW ZWG";
constexpr std::string_view kSigns = "£ ¥ ￥ ฿ 円 元 원 Fr. kr kr. Kr zł Kč Ft lei лв. руб. Rs Rs. Rp RM TL";

bool is_currency(std::string_view text) {
  // `$`, `R$`, `US$`
  if (text.ends_with('$')) return text.size() <= 4 && std::ranges::all_of(text.substr(0, text.size() - 1), is_letter);
  const bool is_in_currency_block = text.size() == 3 && text >= "\u20A0" && text <= "\u20C0";
  const bool is_code = text.size() == 3 && std::ranges::all_of(text, is_letter) && kCodes.contains(text);
  return is_in_currency_block || is_code || has_word(kSigns, text);
}

/// Also without the narrow space that French puts before a sign.
std::string_view without_spaces(std::string_view text) {
  constexpr std::string_view kNarrowSpace = "\u202F";
  if (text.starts_with(kNarrowSpace)) text.remove_prefix(kNarrowSpace.size());
  if (text.ends_with(kNarrowSpace)) text.remove_suffix(kNarrowSpace.size());
  return trimmed(text);
}

/// What is left of the text on one side of the digits, without the sign and the brackets.
std::string_view affix_in(std::string_view side) {
  for (std::size_t size = SIZE_MAX; side.size() < size;) {
    size = side.size();
    side = without_spaces(side);
    for (const std::string_view sign : {"-", "+", "(", ")", "−", ",-", ".-"}) {
      if (side.starts_with(sign)) side.remove_prefix(sign.size());
      if (side.ends_with(sign)) side.remove_suffix(sign.size());
    }
  }
  return side;
}

std::optional<Amount> without(std::string_view text, std::string_view affix, std::string_view currency) {
  const auto start = static_cast<std::size_t>(affix.data() - text.data());
  const std::string_view before = without_spaces(text.substr(0, start));
  const std::string_view behind = without_spaces(text.substr(start + affix.size()));
  if (std::ranges::any_of(before, is_digit) == std::ranges::any_of(behind, is_digit)) return {};
  return Amount{std::string(before).append(behind), currency};
}

}  // namespace

std::optional<Amount> split_amount(std::string_view text, std::string_view unit) {
  constexpr std::size_t kLongestAmount = 400;
  std::size_t first = text.find_first_of(kDigits);
  if (first == std::string_view::npos || text.size() > kLongestAmount) return {};
  if (const std::size_t at = text.rfind(unit); !unit.empty() && at != std::string_view::npos) {
    return without(text, text.substr(at, unit.size()), {});
  }
  // The point of `$.50` belongs to the number, and that of `Fr.50` does not.
  if (first > 1 && text[first - 1] == '.' && !is_letter(text[first - 2])) --first;
  const std::string_view before = affix_in(text.substr(0, first));
  const std::string_view behind = affix_in(text.substr(text.find_last_of(kDigits) + 1));
  const std::string_view currency = before.empty() ? behind : before;
  if (before.empty() == behind.empty() || !is_currency(currency)) return {};
  return without(text, currency, currency);
}

}  // namespace rowtree::table
