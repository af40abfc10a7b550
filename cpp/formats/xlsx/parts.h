// The small parts of a workbook, which say where its sheets are and what their numbers mean. Each `read` returns false
// when it needs more input, and is then called again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.h"
#include "formats/xlsx/number_format.h"
#include "formats/xlsx/serial.h"
#include "formats/xml/reader.h"

namespace rowtree::xlsx {

/// Elements and attributes go by their local names, so that strict, transitional and prefixed workbooks read alike.
class SmallPart {
 public:
  explicit SmallPart(Budget& budget) : lease_(budget) {}
  SmallPart(const SmallPart&) = delete;
  SmallPart& operator=(const SmallPart&) = delete;
  virtual ~SmallPart() = default;

  bool read(xml::Reader& xml);

 protected:
  /// `parent` is empty for the root.
  virtual void take_element(std::string_view parent, std::string_view name, const xml::Reader& xml) = 0;
  /// Counts one more item of a list against the budget.
  void hold(std::size_t text_bytes);

 private:
  Lease lease_;
  /// That of the `mc:Fallback` being passed over, which repeats the choice before it.
  std::size_t fallback_depth_ = 0;
};

/// A `.rels` part (ECMA-376 part 2, 9.3).
class Relationships final : public SmallPart {
 public:
  struct Target {
    /// The last step of its type, such as "worksheet".
    std::string kind;
    /// From the package's root, without a leading slash.
    std::string path;
  };

  /// `owner` is the path of the part that they lead from, or empty for the package.
  Relationships(Budget& budget, std::string_view owner);

  /// Where they are kept.
  [[nodiscard]] const std::string& path() const { return path_; }
  /// Each gives null if there is none.
  [[nodiscard]] const Target* with_id(const std::string& id) const;
  [[nodiscard]] const Target* of_kind(std::string_view kind) const;

 private:
  void take_element(std::string_view parent, std::string_view name, const xml::Reader& xml) override;

  std::string folder_;
  std::string path_;
  NameMap index_by_id_;
  std::vector<Target> targets_;
};

struct Sheet {
  std::string name;
  std::string relationship;
  bool is_hidden = false;
};

/// `workbook.xml`.
class WorkbookPart final : public SmallPart {
 public:
  using SmallPart::SmallPart;

  std::vector<Sheet> sheets;
  DateSystem date_system = DateSystem::from_1900;
  /// Its writer computed no formula, and left that to the program that opens it.
  bool awaits_calculation = false;

 private:
  void take_element(std::string_view parent, std::string_view name, const xml::Reader& xml) override;
};

/// `styles.xml`.
class Styles final : public SmallPart {
 public:
  using SmallPart::SmallPart;

  /// By a cell's `s`, once the part is read.
  [[nodiscard]] std::vector<NumberFormat> formats() const;

 private:
  void take_element(std::string_view parent, std::string_view name, const xml::Reader& xml) override;

  std::map<std::uint64_t, NumberFormat> spelled_;
  std::vector<std::uint64_t> format_ids_;
};

/// Whether the element just started is text of the string whose element lies at `depth`. A phonetic run's is not.
bool starts_string_text(const xml::Reader& xml, std::size_t depth);

}  // namespace rowtree::xlsx
