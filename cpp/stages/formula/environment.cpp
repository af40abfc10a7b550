// Speed: warm
#include "stages/formula/environment.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/hints.h"
#include "base/text.h"
#include "base/utf8.h"
#include "values/clock.h"

namespace rowtree::formula {

Environment::Environment(Settings settings, Host& host) : settings_(std::move(settings)), host_(&host) {}

ROWTREE_COLD std::string Environment::now() {
  table::Moment moment;
  std::int64_t seconds = 0;
  std::string thousandths;
  if (settings_.now.empty()) {
    const std::int64_t milliseconds = host_->now();
    seconds = milliseconds / 1000;
    thousandths = concat({1000 + milliseconds % 1000});
    moment.fraction = std::string_view(thousandths).substr(1);
  } else if (table::read_moment(settings_.now, {}, moment) == table::Fit::exact && moment.has_date) {
    seconds = table::clock_seconds(moment) - moment.offset_minutes.value_or(0) * std::int64_t{60};
  } else {
    fail_option("now", {"must be a date and time such as 2027-01-15T09:30:00Z, not ", excerpt(settings_.now)});
  }
  table::Zone zone(settings_.time_zone, *host_);
  const auto offset_at = [&](std::int64_t at) {
    return zone.is_given() ? zone.offset_at(at) : host_->zone_offset({}, at).value_or(0);
  };
  // A time without an offset is already on the zone's clock.
  if (!settings_.now.empty() && !moment.offset_minutes) seconds -= offset_at(seconds - offset_at(seconds));
  const std::int32_t offset = offset_at(seconds);
  moment.has_date = moment.has_time = true;
  moment.offset_minutes = offset / 60;
  if (!table::set_clock(moment, seconds + offset)) fail_option("now", {"must lie in the years 1 to 9999"});
  Buffer text;
  table::append_moment(text, moment);
  return std::string(text.view());
}

int Environment::collate(std::string_view left, std::string_view right) {
  // In no particular language, a space, the digits and the English letters sort as their codes do, and the first
  // difference among them decides. That spares most comparisons a call to the host.
  const auto is_plain = [](char byte) { return is_letter(byte) || is_digit(byte) || byte == ' '; };
  for (std::size_t at = 0; settings_.locale.empty() && at < std::min(left.size(), right.size()); ++at) {
    if (!is_plain(left[at]) || !is_plain(right[at])) break;
    if (const int order = to_lower(left[at]) - to_lower(right[at]); order != 0) return order;
  }
  const int order = host_->collate(settings_.locale, left, right);
  return order != 0 ? order : left.compare(right);
}

void Environment::append_cased(Buffer& out, std::string_view text, bool to_upper) {
  const std::size_t start = out.size();
  const char first = to_upper ? 'a' : 'A';
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at < end;) {
    char* to = out.reserve(static_cast<std::size_t>(end - at));
    for (; at < end && static_cast<signed char>(*at) >= 0; ++at) {
      *to++ = static_cast<char>(*at >= first && *at < first + 26 ? *at ^ ' ' : *at);
    }
    out.commit(to);
    if (at == end) return;
    const char* const letter = at;
    const char32_t character = utf8::decode(at);
    // The one letter whose small form depends on its neighbours.
    if (character == U'Σ' && !to_upper) {
      out.truncate(start);
      out.append(host_->change_case(text, false));
      return;
    }
    const std::uint32_t key = character * 2 + (to_upper ? 1 : 0);
    Cased& known = cased_[key % cased_.size()];
    if (known.key != key) known = {key, host_->change_case({letter, at}, to_upper)};
    out.append(known.text);
  }
}

}  // namespace rowtree::formula
