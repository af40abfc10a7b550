// JSON to JSON. Keys, strings and numbers are copied as they are written, so only the white space changes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/diagnostics.h"
#include "base/name_table.h"
#include "formats/json/printer.h"
#include "formats/json/value_sink.h"

namespace rowtree::json {

struct CopySettings {
  Style style;
  /// The output is for `JSON.parse`, which would drop a repeated key and round a long number.
  bool is_for_objects = false;
  bool quotes_long_numbers = false;
  /// Each record is `[line, value]`.
  bool gives_lines = false;
};

/// Its reader needs `json_verbatim`.
class Copier final : public ValueSink {
 public:
  Copier(Buffer& out, CopySettings settings, Diagnostics diagnostics);

  void set_lone(Lone /*lone*/) override { printer_.set_alone(true); }
  void follow(bool has_records) override;
  void start(xml::Reader& reader, bool is_record) override;
  void end(xml::Reader& reader, bool is_record) override;
  void finish() override { printer_.finish(); }

 private:
  struct Open {
    Kind kind = Kind::none;
    /// The array of its latest key is open.
    bool is_in_list = false;
    /// Tells this element from all others.
    std::uint64_t number = 0;
  };

  void begin_record(xml::Reader& reader);
  void place(xml::Reader& reader);
  void check_key(xml::Reader& reader);
  void forget_keys();

  Printer printer_;
  CopySettings settings_;
  Diagnostics diagnostics_;
  std::vector<Open> open_;
  std::uint64_t element_count_ = 0;
  /// The keys at each depth, and the object that last had each.
  NameTable keys_;
  std::vector<std::uint64_t> holders_;
  std::size_t key_bytes_ = 0;
};

}  // namespace rowtree::json
