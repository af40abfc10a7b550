#include "values/readings.h"

#include <algorithm>
#include <string>

#include "base/text.h"
#include "values/moments.h"
#include "values/numbers.h"

namespace rowtree::table {

std::vector<Remedy> number_readings(std::string_view text, const Spelling& spelling) {
  std::vector<Remedy> remedies;
  for (const std::string_view mark : {".", ","}) {
    Buffer number;
    if (mark.front() == spelling.decimal_mark ||
        !is_read(read_number(text, {.decimal_mark = mark.front(), .unit = spelling.unit}, number)))
      continue;
    remedies.emplace_back("decimalMark", mark, concat({"reads it as ", number.view()}));
  }
  return remedies;
}

std::vector<Remedy> date_readings(std::string_view text, const Spelling& spelling) {
  std::vector<Remedy> remedies;
  std::vector<std::string> dates;
  const auto offer = [&](std::string_view pattern) {
    Moment moment;
    const Spelling tried{.date_format = std::string(pattern), .month_names = spelling.month_names};
    if (!is_read(read_spelled_moment(text, tried, moment)) || moment.year < 1000) return 0;
    Buffer date;
    append_moment(date, moment);
    if (pattern != spelling.date_format && std::ranges::count(dates, std::string(date.view())) == 0) {
      remedies.emplace_back("dateFormat", pattern, concat({"reads it as ", dates.emplace_back(date.view())}));
    }
    return moment.year;
  };
  // A pattern without separators would also take a number that is too short for it.
  std::string_view patterns = "d/M/yyyy M/d/yyyy d/M/yy M/d/yy d/MMM/yy MMM/d/yy yy/M/d";
  if (std::ranges::all_of(text, is_digit))
    patterns = text.size() == 8 ? "yyyyMMdd ddMMyyyy MMddyyyy" : text.size() == 6 ? "yyMMdd ddMMyy MMddyy" : "";
  for (std::string_view pattern = take_word(patterns); !pattern.empty(); pattern = take_word(patterns)) {
    // Excel begins the hundred years of a short year in 1930, and so reads these otherwise.
    const int year = offer(pattern);
    const std::size_t end = pattern.find("yy") + 2;
    if (year >= 2030 && !pattern.contains("yyyy"))
      offer(concat({pattern.substr(0, end), "[1930]", pattern.substr(end)}));
  }
  return remedies;
}

}  // namespace rowtree::table
