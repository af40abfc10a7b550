// Speed: warm
#include "to_xml/mapped/run/item_reader.h"

#include <algorithm>

#include "base/decimal.h"
#include "base/hints.h"
#include "base/text.h"
#include "to_xml/mapped/compile/given_markup.h"
#include "to_xml/mapped/compile/item_types.h"
#include "values/moments.h"
#include "values/numbers.h"

namespace rowtree::mapped {
namespace {

using xsd::Primitive;

ROWTREE_INLINE bool may_be_forbidden(PaddedView text) {
  const char* const end = text.data() + text.size();
  return simd::find(text.data(), end, [](simd::Bytes bytes) { return (bytes < ' ') | (bytes == 0xEF); }) != end;
}

/// Copies `text` without the characters that XML forbids, and returns how many there were. They must go before the
/// value is checked, since they count in its length.
ROWTREE_APART std::uint32_t copy_allowed(std::string_view text, Buffer& out) {
  std::uint32_t removed = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_noncharacter = text.substr(at, 3) == "\uFFFE" || text.substr(at, 3) == "\uFFFF";
    if (is_noncharacter || (static_cast<unsigned char>(text[at]) < ' ' && !is_space(text[at]))) {
      ++removed;
      at += is_noncharacter ? 2 : 0;
    } else {
      out.push(text[at]);
    }
  }
  return removed;
}

/// Leading zeros and an exponent's digits do not count.
std::size_t significant_digits(std::string_view number) {
  std::size_t count = 0;
  for (const char byte : number) {
    if (byte == 'e' || byte == 'E') break;
    if (is_digit(byte) && (count > 0 || byte != '0')) ++count;
  }
  return count;
}

}  // namespace

bool ItemReader::needs_reading(const Slot& slot, PaddedView text) const {
  return mapping_->has_schema || slot.type == nullptr || slot.step->holds_xml || slot.declaration->fixed ||
         may_be_forbidden(text);
}

bool ItemReader::read_copy(const Slot& slot, std::string_view text, const table::Spelling& spelling, Reading& reading) {
  copy_.clear();
  copy_.reserve(0);
  copy_.append(text);
  return read(slot, copy_.view(), spelling, reading);
}

void ItemReader::read_anew(const Slot& slot, PaddedView text, const table::Spelling& spelling, Reading& reading) {
  reading.text.clear();
  reading.text.append(text);
  reading.spelling = &spelling;
  reading.value.clear();
  reading.characters_removed = 0;
  refused_moment_ = false;

  std::string_view allowed = text;
  if (may_be_forbidden(text)) {
    cleaned_.clear();
    reading.characters_removed = copy_allowed(text, cleaned_);
    allowed = cleaned_.view();
  }
  if (slot.role == Slot::Role::order) {
    reading.is_valid = read_amount(nullptr, trimmed(allowed), spelling, reading.value);
    return;
  }
  if (slot.step->holds_xml) {
    const std::string fault = fault_in_inner_xml(allowed, *slot.element, *mapping_);
    reading.is_valid = fault.empty() || refuse(allowed, concat({"is not well-formed XML: ", fault}));
    reading.value.append(allowed);
    return;
  }
  if (slot.type == nullptr) {
    reading.value.append(mapping_->has_exact_cells && slot.role == Slot::Role::attribute ? allowed : trimmed(allowed));
    reading.is_valid = true;
    return;
  }
  reading.is_valid = convert(*slot.type, allowed, spelling, reading.value);
  if (reading.is_valid && slot.role == Slot::Role::attribute && !mapping_->formatting.attribute.tab_and_line_feed) {
    reading.is_valid = check_as_read_back(*slot.type, reading.value.view());
  }
  if (const auto& fixed = slot.declaration->fixed; fixed && reading.is_valid) {
    reading.is_valid = slot.type->same_value(reading.value.view(), *fixed) ||
                       slot.type->same_value(trimmed(reading.value.view()), *fixed) ||
                       refuse(allowed, concat({"is not ", excerpt(*fixed), ", which the schema fixes"}));
    // Some validators compare a fixed value by its spelling.
    reading.value = Buffer(*fixed);
  }
}

/// A tab or line break that stands raw in an attribute is read back as a space.
ROWTREE_APART bool ItemReader::check_as_read_back(const xsd::SimpleType& type, std::string_view value) {
  std::string spaced(value);
  std::ranges::replace_if(spaced, is_space, ' ');
  return type.accepts(spaced) || refuse(value, type.refusal(spaced),
                                        {Remedy("escapeAttributeWhitespace", true, "keeps its line breaks and tabs")});
}

bool ItemReader::refuse(std::string_view text, std::string_view reason, Remedies remedies) {
  refusal_ = {.cause = concat({excerpt(text), " ", reason}), .remedies = {remedies.begin(), remedies.end()}};
  return false;
}

bool ItemReader::take_if_accepted(const xsd::SimpleType& type, std::string_view text, Buffer& out) {
  if (!type.accepts(text)) return false;
  out.append(text);
  return true;
}

/// Checks what `out` has gained since `start`, which was made from `text`.
bool ItemReader::check_appended(const xsd::SimpleType& type, std::string_view text, Buffer& out, std::size_t start) {
  const std::string_view value = out.view().substr(start);
  if (type.accepts(value)) return true;
  refuse(text, concat({value == text ? "" : concat({"(", excerpt(value), ") "}), type.refusal(value)}));
  out.truncate(start);
  return false;
}

bool ItemReader::convert(const xsd::SimpleType& type, std::string_view text, const table::Spelling& spelling,
                         Buffer& out) {
  if (type.variety == xsd::Variety::union_of) return convert_union(type, text, spelling, out);
  if (type.variety == xsd::Variety::list) return convert_list(type, text, spelling, out);
  if (type.whitespace != xsd::Whitespace::collapse && take_if_accepted(type, text, out)) return true;
  text = trimmed(text);
  if (is_number(type.primitive)) return convert_number(type, text, spelling, out);
  if (is_moment(type.primitive)) return convert_moment(type, text, spelling, out);
  if (type.primitive == Primitive::boolean) return convert_boolean(type, text, out);
  if (type.primitive == Primitive::qname && text.contains(':') && !text.starts_with("xml:") && type.accepts(text) &&
      std::ranges::find(mapping_->namespaces, text.substr(0, text.find(':')), &xml::Declaration::prefix) ==
          mapping_->namespaces.end()) {
    return refuse(text, "has a prefix that is not declared", {Remedy("namespaces", "declares it")});
  }
  return take_if_accepted(type, text, out) || refuse(text, type.refusal(text));
}

ROWTREE_APART bool ItemReader::convert_union(const xsd::SimpleType& type, std::string_view text,
                                             const table::Spelling& spelling, Buffer& out) {
  const std::size_t start = out.size();
  const bool could_bend = may_bend_;
  Fault reasons;
  bool is_taken = false;
  for (const bool bends : {false, true}) {
    may_bend_ = bends && could_bend;
    for (std::size_t at = 0; at < type.members.size() && !is_taken; ++at) {
      refused_mark_ = false;
      is_taken = convert(*type.members[at], text, spelling, out) && check_appended(type, text, out, start);
      // A member for text must not take 1.200, since a validator would still read it as this member's number.
      if (!is_taken && refused_mark_ && type.members[at]->accepts(text)) {
        may_bend_ = could_bend;
        return false;
      }
      if (is_taken || !bends || at >= 3) continue;
      reasons.cause += concat({at > 0 ? ", and " : "", refusal_.cause});
      if (reasons.remedies.empty()) reasons.remedies = refusal_.remedies;
    }
  }
  may_bend_ = could_bend;
  if (!is_taken) refusal_ = reasons;
  return is_taken;
}

ROWTREE_APART bool ItemReader::convert_list(const xsd::SimpleType& type, std::string_view text,
                                            const table::Spelling& spelling, Buffer& out) {
  const std::size_t start = out.size();
  // 100,200,300 is likelier to be three items than one with grouped thousands.
  if (is_number(type.members.front()->primitive) && spelling.decimal_mark != ',' && text.contains(',')) {
    return refuse(text, "is a list, whose items are separated by spaces, and has a comma",
                  {Remedy("decimalMark", ",", "reads that as the decimal mark")});
  }
  std::string_view rest = text;
  for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
    if (out.size() > start) out.push(' ');
    if (!convert(*type.members.front(), word, spelling, out)) {
      out.truncate(start);
      return false;
    }
  }
  return check_appended(type, text, out, start);
}

bool ItemReader::read_amount(const xsd::SimpleType* type, std::string_view text, const table::Spelling& spelling,
                             Buffer& out) {
  const std::size_t start = out.size();
  out.append(text);
  if (table::plain_number(out.view().slice(start, text.size()), spelling.decimal_mark) != table::Plain::no) {
    refused_moment_ = refused_mark_ = false;
    return true;
  }
  out.truncate(start);
  const table::Fit fit = table::read_number(text, spelling, out);
  refused_moment_ = false;
  refused_mark_ = fit == table::Fit::ambiguous;
  if (!table::is_read(fit)) {
    refusal_ = table::describe_misfit(table::Type::decimal, text, spelling, fit);
    return false;
  }
  // A spreadsheet saves 123456789012345678 as 1.23457E+17. Only a float or a double is meant to be approximate.
  const bool is_approximate = type != nullptr && is_number(type->primitive) && type->primitive != Primitive::decimal;
  if (is_approximate || !(text.contains('E') || text.contains('e')) ||
      significant_digits(out.view().substr(start)) <= significant_digits(text)) {
    return true;
  }
  out.truncate(start);
  return refuse(text, "lacks its last digits, as when a spreadsheet shortens a long number; write it in full");
}

ROWTREE_APART bool ItemReader::convert_number(const xsd::SimpleType& type, std::string_view text,
                                              const table::Spelling& spelling, Buffer& out) {
  const std::size_t start = out.size();
  const bool pads = mapping_->min_decimals > 0 && type.primitive == Primitive::decimal && !type.is_integer();
  const bool is_plain = spelling.decimal_mark == '.' || text.find('.') == std::string_view::npos;
  if (!is_plain || !take_if_accepted(type, text, out)) {
    if (!read_amount(&type, text, spelling, out)) return false;
    const DecimalParts number = parts_of(out.view().substr(start));
    if (type.is_integer() && may_bend_ && number.scale > 0 && number.fraction.empty()) {
      out.truncate(out.size() - number.scale - 1);
    } else if (spelling.decimal_mark == 0 && number.scale > 0 && type.accepts(text)) {
      out.truncate(start);
      out.append(text);
    }
    if (!pads) return check_appended(type, text, out, start);
  } else if (!pads) {
    return true;
  }
  const std::string_view value = out.view().substr(start);
  const std::size_t decimals = parts_of(value).scale;
  if (value.find('.') == std::string_view::npos) out.push('.');
  for (std::size_t added = decimals; added < mapping_->min_decimals; ++added) out.push('0');
  return check_appended(type, text, out, start);
}

ROWTREE_APART bool ItemReader::convert_boolean(const xsd::SimpleType& type, std::string_view text, Buffer& out) {
  if (take_if_accepted(type, text, out)) return true;
  Buffer word;
  if (may_bend_ && table::is_read(table::read_value(table::Type::boolean, text, {}, word))) {
    // A pattern may allow only the words, or only the digits.
    if (take_if_accepted(type, word.view(), out) || take_if_accepted(type, word.view() == "true" ? "1" : "0", out))
      return true;
  }
  return refuse(text, type.refusal(text));
}

ROWTREE_APART bool ItemReader::convert_moment(const xsd::SimpleType& type, std::string_view text,
                                              const table::Spelling& spelling, Buffer& out) {
  refused_moment_ = true;
  // Only a format with the day before the month can make another date of what XSD accepts.
  const bool is_plain = !spelling.date_format.starts_with("yyyy-d");
  if (is_plain && !zones_.is_active() && take_if_accepted(type, text, out)) return true;

  table::Moment moment;
  const table::Fit fit = table::read_spelled_moment(text, spelling, moment);
  const bool needs_date = type.primitive != Primitive::time;
  const bool needs_time = type.primitive != Primitive::date;
  const bool is_midnight =
      moment.hour + moment.minute + moment.second == 0 && without_trailing_zeros(moment.fraction).empty();
  // Spreadsheets add a midnight to a date, and drop one from a date and time.
  const bool fits = moment.has_date == needs_date && (moment.has_time == needs_time || (may_bend_ && is_midnight));
  if (!table::is_read(fit) || !fits) {
    if (type.accepts(text))
      return refuse(text, "is beyond the dates and times whose zone can be changed",
                    {Remedy("timeZoneMode", "asGiven", "leaves it as it is")});
    if (table::is_read(fit) && moment.has_date && !needs_time)
      return refuse(text, "has a time of day, but must be a date alone");
    refusal_ =
        table::describe_misfit(field_type_of(type), text, spelling, table::is_read(fit) ? table::Fit::wrong : fit);
    return false;
  }
  if (moment.has_time && !needs_time && moment.offset_minutes == 0) moment.offset_minutes.reset();
  moment.has_time = needs_time;
  if (zones_.changes(moment)) {
    if (const auto fault = zones_.apply(moment)) return refuse(text, fault->cause, fault->remedies);
  } else if (is_plain && take_if_accepted(type, text, out)) {
    return true;
  }
  const std::size_t start = out.size();
  table::append_moment(out, moment);
  return check_appended(type, text, out, start);
}

}  // namespace rowtree::mapped
