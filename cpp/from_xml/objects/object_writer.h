// Writes each record as a nested object, in frames (formats/objects/frame_writer.h) that
// js/functions/flatten/objects.ts reads.
//
// A value's word is followed by a word that places it: its member's number, and below that a `Placing`. Closing an
// object makes that the value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/hints.h"
#include "base/invalid_rows.h"
#include "formats/objects/frame_writer.h"
#include "from_xml/objects/json_records.h"
#include "from_xml/objects/members.h"
#include "select/document.h"

namespace rowtree::objects {

class ObjectWriter {
 public:
  ObjectWriter(select::Document& document, Members& members, Buffer& out, select::Form mixed, const Limits& limits);

  /// Before any record: the output is JSON, and no frames. With `keeps_digits`, no number is too long for it.
  json::Printer& write_json(json::Style style, bool keeps_digits);

  /// Before any record: the members' rules say which have mixed content.
  void trust_rules() { knows_mixed_ = true; }

  /// At a record's start tag.
  void begin_record();
  /// Reads on to the record's end tag. False if it needs input first.
  bool read_record();
  /// In place of both, for an object with nothing but further members.
  void begin_empty_record();
  /// A further member of the record that has been read.
  void add_member(select::Id member, PaddedView text);
  void add_text(std::string_view key, std::string_view text);
  void add_number(std::string_view key, std::uint64_t number);
  /// Why the record is invalid, if it is. Otherwise it may be kept.
  [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }
  void keep_record();
  void flush() { frame_.write_to(*out_); }

 private:
  struct Open {
    select::Id member = 0;
    /// Tells this element from all others.
    std::uint64_t number = 0;
    std::size_t text_start = 0;
    /// Where its attributes end in the record.
    FrameParts::Mark content;
    /// Where its latest run of text starts in `text_`, and its own text in `own_text_`.
    std::size_t run_start = 0;
    std::size_t own_start = 0;
    std::uint32_t first_tag = 0;
    std::uint32_t child_count = 0;
    bool has_attributes = false;
    bool has_own_text = false;
    /// `markup_` has the tags inside it.
    bool keeps_tags = false;
  };

  ROWTREE_INLINE void open(select::Id member, bool is_record);
  ROWTREE_INLINE void start();
  ROWTREE_INLINE void end();
  ROWTREE_INLINE void place(select::Id member, std::uint64_t holder);
  void end_with_text(Open& element);
  ROWTREE_INLINE void add_content(Open& element, PaddedView text, bool has_text);
  void keep_run(const Open& element);
  void drop_children(Open& element);
  void add_value(select::Id member, PaddedView text);
  void add_typed(Member& member, PaddedView text);
  void send_key(select::Id member);
  void note_fault(Fault fault);
  [[noreturn]] void refuse_size();

  select::Document* document_;
  Members* members_;
  Buffer* out_;
  std::size_t most_bytes_;
  FrameParts frame_;
  FrameParts record_;
  std::optional<JsonRecords> json_;
  bool keeps_digits_ = false;
  bool knows_mixed_ = false;
  std::vector<Open> open_;
  /// All the record's text.
  Buffer text_;
  Buffer scratch_;
  std::uint64_t element_count_ = 0;
  /// The text between the children of the open elements.
  Buffer own_text_;
  select::Markup markup_;
  select::Form mixed_;
  std::size_t record_depth_ = 0;
  xml::NamespaceId own_namespace_ = xml::kNoNamespace;
  std::optional<Fault> fault_;
  /// The size of the record's words at the fault.
  std::size_t fault_at_ = 0;
};

}  // namespace rowtree::objects
