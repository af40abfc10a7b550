// The parts of an input that is a package, such as the files in a workbook. The driver feeds each on demand.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/input.h"

namespace rowtree {

enum class Status : std::uint8_t;
class Packages;

/// One reading of a part, from its start. The driver stops unpacking it when this is dropped.
class Part {
 public:
  Part(Packages& packages, std::size_t index, bool is_binary);
  Part(const Part&) = delete;
  Part& operator=(const Part&) = delete;
  ~Part();

  [[nodiscard]] Input& input() { return input_; }
  /// For a reader that lacks bytes to return: `Status::need_input` is then about this part.
  [[nodiscard]] Status need_input();
  /// Empties the window, which the part then fills again from its start.
  void rewind();

  /// Its place among the package's names.
  [[nodiscard]] std::size_t index() const { return index_; }
  /// Tells this reading from all others of the job. It is 0 until bytes are first asked for.
  [[nodiscard]] std::uint32_t serial() const { return serial_; }

 private:
  Packages* packages_;
  std::size_t index_;
  bool is_binary_;
  std::uint32_t serial_ = 0;
  Input input_;
};

/// One package. All inputs of a job that stand for the same file have the same object.
class Parts {
 public:
  Parts(Packages& packages, std::string_view names);

  [[nodiscard]] std::span<const std::string> names() const { return names_; }
  /// A part may be open several times at once. A binary one is not checked as UTF-8.
  [[nodiscard]] std::unique_ptr<Part> open(std::size_t index, bool is_binary = false) const;

  /// What the package's readers have in common, such as a workbook's strings.
  std::shared_ptr<void> shared;

 private:
  Packages* packages_;
  std::vector<std::string> names_;
};

class Packages {
 public:
  Parts& of(const Source& source);
  /// No reader of another package may be left.
  void keep_only(const Source& source);

  // The driver's side.
  [[nodiscard]] bool is_open(std::uint32_t serial) const;
  /// The part that the last `Status::need_input` was about, if any.
  Part* awaited = nullptr;

 private:
  friend Part;

  std::uint32_t last_serial_ = 0;
  std::vector<std::uint32_t> open_serials_;
  std::map<std::uint32_t, Parts> by_number_;
};

}  // namespace rowtree
