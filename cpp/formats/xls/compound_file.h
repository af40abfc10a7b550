// The compound file ([MS-CFB]) around an Excel 97-2003 workbook: a small file system, whose streams are chains of
// sectors. Every chain is checked as it is followed, so a damaged file costs no more than a sound one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rowtree::xls {

class CompoundFile {
 public:
  static bool is_one(std::string_view file) { return file.starts_with("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"); }

  /// `file` must outlive it.
  explicit CompoundFile(std::string_view file);

  /// The content of a stream at the root, by its name in lower case.
  [[nodiscard]] std::optional<std::string> stream(std::string_view name) const;

 private:
  /// Sectors of one size, and for each the number of the next in its chain.
  struct Sectors {
    std::string_view bytes;
    std::size_t size = 0;
    std::string links;

    /// The file's last may be short.
    [[nodiscard]] std::string_view at(std::uint32_t number) const;
    [[nodiscard]] std::string chain(std::uint32_t first, std::size_t most_bytes = SIZE_MAX) const;
  };

  std::string_view header_;
  Sectors sectors_;
  std::string directory_;
};

}  // namespace rowtree::xls
