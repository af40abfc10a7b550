// From a cell as people spell it to a value that its item's type accepts.
#pragma once

#include <string_view>

#include "base/invalid_rows.h"
#include "to_xml/mapped/compile/element_tree.h"
#include "to_xml/mapped/run/time_zones.h"
#include "values/types.h"

namespace rowtree::mapped {

/// What a slot's last text came to. Most columns outside the row element repeat from row to row.
struct Reading {
  Buffer text;
  Buffer value;
  /// A typed cell and a text that looks the same are read differently.
  const table::Spelling* spelling = nullptr;
  std::uint32_t characters_removed = 0;
  bool is_valid = false;
  /// Every text so far was its own value.
  bool is_verbatim = true;
};

class ItemReader {
 public:
  ItemReader(const Mapping& mapping, Host& host) : mapping_(&mapping), zones_(mapping, host) {}

  /// Without a schema, nearly every text is its own value.
  [[nodiscard]] bool needs_reading(const Slot& slot, PaddedView text) const;
  /// Reads `text` into `reading.value`. When it fails, `refusal` says why.
  bool read(const Slot& slot, PaddedView text, const table::Spelling& spelling, Reading& reading) {
    if (reading.is_valid && reading.spelling == &spelling && same_name(text, reading.text.view())) return true;
    read_anew(slot, text, spelling, reading);
    reading.is_verbatim &= reading.is_valid && same_name(text, reading.value.view());
    return reading.is_valid;
  }
  /// The same for a text that lies in no buffer.
  bool read_copy(const Slot& slot, std::string_view text, const table::Spelling& spelling, Reading& reading);
  /// Appends a cell as a plain decimal, to be summed or written as `type`.
  bool read_amount(const xsd::SimpleType* type, std::string_view text, const table::Spelling& spelling, Buffer& out);

  /// Its cause starts with the value in quotes.
  [[nodiscard]] const Fault& refusal() const { return refusal_; }
  /// The refused value was meant as a date or time.
  [[nodiscard]] bool refused_moment() const { return refused_moment_; }

 private:
  void read_anew(const Slot& slot, PaddedView text, const table::Spelling& spelling, Reading& reading);
  /// Each appends the value and returns true, or else appends nothing and sets the refusal.
  bool convert(const xsd::SimpleType& type, std::string_view text, const table::Spelling& spelling, Buffer& out);
  bool convert_union(const xsd::SimpleType& type, std::string_view text, const table::Spelling& spelling, Buffer& out);
  bool convert_list(const xsd::SimpleType& type, std::string_view text, const table::Spelling& spelling, Buffer& out);
  bool convert_number(const xsd::SimpleType& type, std::string_view text, const table::Spelling& spelling, Buffer& out);
  bool convert_moment(const xsd::SimpleType& type, std::string_view text, const table::Spelling& spelling, Buffer& out);
  bool convert_boolean(const xsd::SimpleType& type, std::string_view text, Buffer& out);
  bool take_if_accepted(const xsd::SimpleType& type, std::string_view text, Buffer& out);
  bool check_appended(const xsd::SimpleType& type, std::string_view text, Buffer& out, std::size_t start);
  bool refuse(std::string_view text, std::string_view reason, Remedies remedies = {});
  bool check_as_read_back(const xsd::SimpleType& type, std::string_view value);

  const Mapping* mapping_;
  TimeZones zones_;
  /// Inside a union, a value that another member takes as it is must not be bent to fit this one.
  bool may_bend_ = true;
  bool refused_moment_ = false;
  /// The refused number needs `decimalMark`.
  bool refused_mark_ = false;
  Fault refusal_;
  Buffer cleaned_;
  Buffer copy_;
};

}  // namespace rowtree::mapped
