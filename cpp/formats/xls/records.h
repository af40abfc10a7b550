// BIFF8's records ([MS-XLS] 2.1.4): a type, a size, and that many bytes, with numbers' lowest byte first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/buffer.h"
#include "formats/sheet/range.h"

namespace rowtree::xls {

enum class Type : std::uint16_t {
  formula = 0x0006,
  end_of_file = 0x000A,
  external_sheets = 0x0017,
  name = 0x0018,
  date_mode = 0x0022,
  password = 0x002F,
  continuation = 0x003C,
  writer = 0x005C,
  columns = 0x007D,
  sheet = 0x0085,
  packed_numbers = 0x00BD,
  rich_label = 0x00D6,
  style = 0x00E0,
  merged_cells = 0x00E5,
  shared_strings = 0x00FC,
  shared_label = 0x00FD,
  number = 0x0203,
  label = 0x0204,
  boolean_or_error = 0x0205,
  formula_text = 0x0207,
  row = 0x0208,
  array_formula = 0x0221,
  data_table = 0x0236,
  packed_number = 0x027E,
  format = 0x041E,
  shared_formula = 0x04BC,
  beginning_of_file = 0x0809,
};

/// Reads on into the continuation records that follow it, and fails where there are none.
class Record {
 public:
  /// The record at that offset of the stream.
  Record(std::string_view stream, std::size_t offset);

  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] std::size_t offset() const { return offset_; }
  /// The record after the part that was read last.
  [[nodiscard]] Record following() const { return {stream_, end_}; }
  /// Of the part being read.
  [[nodiscard]] std::size_t bytes_left() const { return end_ - at_; }
  [[nodiscard]] bool is_continued() const;

  std::uint8_t byte();
  std::uint16_t word();
  std::uint32_t double_word();
  std::uint64_t quad_word();
  void skip(std::size_t count);
  /// A string of so many UTF-16 units, from its flags on, as UTF-8 ([MS-XLS] 2.5.293).
  void append_text(std::size_t length, Buffer& out);

 private:
  void continue_part();

  std::string_view stream_;
  std::size_t offset_;
  Type type_ = Type::end_of_file;
  std::size_t at_ = 0;
  std::size_t end_ = 0;
};

/// Two rows and two columns ([MS-XLS] 2.5.209), which need not be in order.
sheet::Range read_area(Record& record);

}  // namespace rowtree::xls
