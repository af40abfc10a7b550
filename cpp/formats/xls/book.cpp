#include "formats/xls/book.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "formats/sheet/strings.h"
#include "formats/xls/compound_file.h"
#include "formats/xls/records.h"
#include "formats/xls/sheet_parser.h"

namespace rowtree::xls {
namespace {

constexpr std::string_view kOldWorkbook = "a workbook of Excel 95 or earlier (BIFF2 to BIFF5); save it as .xlsx";

/// What else a compound file may be, by the name of its stream.
constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kOtherStreams{{
    {"encryptedpackage", "an encrypted Office file, such as a workbook (.xlsx) with a password; save it without one"},
    {"book", kOldWorkbook},
    {"worddocument", "a Word document (.doc), not a workbook"},
    {"powerpoint document", "a PowerPoint presentation (.ppt), not a workbook"},
}};

/// Some programs write the records with no compound file around them.
std::string records_of(std::string_view file) {
  if (!CompoundFile::is_one(file)) return std::string(file);
  const CompoundFile compound(file);
  if (std::optional<std::string> records = compound.stream("workbook")) return *std::move(records);
  for (const auto& [name, kind] : kOtherStreams) {
    if (compound.stream(name)) fail("SOURCE_FORMAT", {}, {"this is ", kind});
  }
  fail("SOURCE_FORMAT", {}, {"this is a compound file, as an Excel 97-2003 workbook (.xls) is, but holds no workbook"});
}

std::string text_of(Record& record, std::size_t length) {
  Buffer text;
  record.append_text(length, text);
  return std::string(text.view());
}

class Book final : public sheet::Book {
 public:
  Book(Parts& parts, const Limits& limits, Budget& budget)
      : sheet::Book(parts, limits, budget), lease_(budget), strings_(budget) {}

  Status open() override {
    if (is_open_) return Status::end;
    if (!part_) part_ = open_part("", true);
    const std::string_view file = part_->input().window();
    if (!lease_.resize(2 * file.size())) lease_.refuse({}, {"the workbook and its records"});
    if (!part_->input().at_end()) return part_->need_input();
    stream_ = records_of(file);
    part_.reset();
    static_cast<void>(lease_.resize(stream_.size()));

    constexpr unsigned kBiff8 = 0x0600;
    Record record(stream_, 0);
    if (record.type() != Type::beginning_of_file || record.word() != kBiff8)
      fail("SOURCE_FORMAT", {}, {"this is ", kOldWorkbook});
    for (; record.type() != Type::end_of_file; record = record.following()) read_record(record);
    is_open_ = true;
    return Status::end;
  }

  std::unique_ptr<sheet::Parser> read(std::size_t sheet, sheet::Grid& grid) override {
    return std::make_unique<SheetParser>(*this, stream_, Record(stream_, offsets_[sheet]), strings_, grid);
  }

 private:
  void read_record(Record record) {
    switch (record.type()) {
      case Type::password:
        fail("SOURCE_FORMAT", {}, {"this Excel 97-2003 workbook (.xls) is encrypted; save it without a password"});
      case Type::writer:
        // LibreOffice has no 29 February 1900, and numbers the days before it accordingly.
        if (std::string_view(stream_).substr(record.offset() + 4).starts_with(std::string_view("\4\0\0Calc", 7)))
          date_system = sheet::DateSystem::from_1899;
        break;
      case Type::date_mode:
        if (record.word() != 0) date_system = sheet::DateSystem::from_1904;
        break;
      case Type::format: {
        const std::uint16_t id = record.word();
        formats.spell(id, text_of(record, record.word()));
        break;
      }
      case Type::style:
        record.skip(2);
        formats.add_style(record.word());
        break;
      case Type::sheet:
        return read_sheet(record);
      case Type::shared_strings:
        return read_strings(record);
      case Type::external_sheets:
        for (std::size_t count = record.word(); count > 0 && record.bytes_left() > 0; --count) {
          record.skip(2);
          referenced_sheets_.push_back(record.word());
          record.skip(2);
        }
        break;
      case Type::name:
        return read_name(record);
      default:
        break;
    }
  }

  void read_sheet(Record record) {
    offsets_.push_back(record.double_word());
    const bool is_hidden = (record.byte() & 3U) != 0;
    const bool is_chart = record.byte() != 0;
    sheets.push_back({.name = text_of(record, record.byte()), .is_hidden = is_hidden, .is_chart = is_chart});
    hold(sheets.back().name.size());
  }

  /// The count that it states is not always right.
  void read_strings(Record record) {
    record.skip(4);
    Buffer text;
    for (std::uint32_t count = record.double_word(); count > 0 && (record.bytes_left() > 0 || record.is_continued());
         --count) {
      text.clear();
      record.append_text(record.word(), text);
      strings_.append(text.view());
      strings_.end_string();
    }
  }

  void read_name(Record record) {
    constexpr unsigned kHiddenOrBuiltIn = 0x21;
    constexpr std::size_t kAreaTokenBytes = 11;
    constexpr unsigned kAreaOnSheet = 0x1B;
    const bool is_of_user = (record.word() & kHiddenOrBuiltIn) == 0;
    record.skip(1);
    const std::size_t length = record.byte();
    if (!is_of_user || record.word() != kAreaTokenBytes) return;
    record.skip(8);
    std::string name = text_of(record, length);
    if ((record.byte() & 0x1FU) != kAreaOnSheet) return;
    const std::size_t reference = record.word();
    const sheet::Range range = read_area(record);
    const bool is_range = range.first_line <= range.last_line && range.first_column <= range.last_column;
    if (!is_range || reference >= referenced_sheets_.size() || referenced_sheets_[reference] >= sheets.size()) return;
    hold(name.size());
    ranges.push_back({.name = std::move(name), .sheet = referenced_sheets_[reference], .range = range});
  }

  std::unique_ptr<Part> part_;
  std::string stream_;
  Lease lease_;
  bool is_open_ = false;
  sheet::Strings strings_;
  /// Of each sheet's substream.
  std::vector<std::size_t> offsets_;
  /// Formulas name a sheet by its place in this list.
  std::vector<std::uint16_t> referenced_sheets_;
};

}  // namespace

std::shared_ptr<sheet::Book> make_book(Parts& parts, const Limits& limits, Budget& budget) {
  return std::make_shared<Book>(parts, limits, budget);
}

}  // namespace rowtree::xls
