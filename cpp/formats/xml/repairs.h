// What the option `repair` mends. The reader asks only where it would otherwise fail, so sound XML costs nothing more.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "base/name_table.h"
#include "formats/xml/reader_options.h"

namespace rowtree::xml {

enum class Flaw : std::uint8_t {
  late_declaration,
  broken_doctype,
  surrogate_pair,
  control_character,
  html_entity,
  bare_ampersand,
  extra_root,
};

class Repairs {
 public:
  explicit Repairs(const ReaderOptions& options);

  [[nodiscard]] bool is_on() const { return mode_ == Repair::on; }
  /// For the error that `flaw` causes: none unless the job has the option.
  [[nodiscard]] std::vector<Remedy> remedies(Flaw flaw) const;

  /// Whether a flaw at this offset of the input is seen for the first time: a tag that a chunk's end cut is read again.
  bool is_new(std::uint64_t offset);
  /// Says whether it is the first of its kind, which `warn` then describes.
  bool count(Flaw flaw);
  void warn(Flaw flaw, std::uint64_t line, std::string_view example) const;
  /// Puts the counts in the report.
  void publish() const;

  /// The text of an HTML entity, by its reference as in "&nbsp;". Empty if there is none.
  std::string_view html_text(std::string_view reference);

 private:
  Repair mode_;
  std::optional<Diagnostics> diagnostics_;
  std::array<std::uint64_t, 7> counts_{};
  std::uint64_t next_offset_ = 0;
  std::string_view html_entities_;
  /// Where each text begins in `html_entities_`.
  NameMap html_offsets_;
};

}  // namespace rowtree::xml
