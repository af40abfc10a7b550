// Speed: warm
#include "from_xml/objects/object_writer.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "values/numbers.h"

namespace rowtree::objects {

using select::Id;
using Tag = FrameParts::Tag;

ObjectWriter::ObjectWriter(select::Document& document, Members& members, Buffer& out, const Limits& limits)
    : document_(&document),
      members_(&members),
      out_(&out),
      most_bytes_(std::min(limits.max_record_bytes, FrameParts::kLongestText)) {
  text_.reserve(0);
}

inline void ObjectWriter::place(Id id, std::uint64_t holder) {
  Member& member = (*members_)[id];
  const bool is_repeat = std::exchange(member.last_holder, holder) == holder;
  if (!member.is_sent) [[unlikely]]
    send_key(id);
  if (is_repeat && !member.is_array && !fault_) [[unlikely]]
    note_fault(members_->describe_repeat(id));
  const Placing placing = !member.is_array ? Placing::alone : is_repeat ? Placing::next_item : Placing::first_item;
  record_.add_word(id << 2 | std::to_underlying(placing));
}

inline void ObjectWriter::open(Id member, bool is_record) {
  const xml::Reader& reader = document_->reader();
  const std::uint64_t number = ++element_count_;
  bool is_open = is_record;
  if (is_record) record_.open_object();
  for (const xml::Attribute& attribute : reader.attributes()) {
    const Id id = members_->child(member, attribute.name, true, own_namespace_);
    if ((*members_)[id].is_hidden) continue;
    if (!std::exchange(is_open, true)) record_.open_object();
    add_value(id, attribute.value);
    place(id, number);
    ++attribute_count_;
  }
  open_.push_back({.member = member,
                   .number = number,
                   .text_start = text_.size(),
                   .content = record_.mark(),
                   .attribute_count = attribute_count_,
                   .has_attributes = is_open});
}

inline void ObjectWriter::start() {
  Open& parent = open_.back();
  if (!std::exchange(parent.has_children, true) && !parent.has_attributes) record_.open_object();
  const Id id = members_->child(parent.member, document_->reader().name(), false, own_namespace_);
  (*members_)[id].is_hidden ? document_->ignore_element() : open(id, false);
}

inline void ObjectWriter::end() {
  Open& element = open_.back();
  bool has_text = element.has_own_text;
  if (element.has_children) {
    has_text = ((*members_)[element.member].is_mixed |= has_text) && filled_end_ > element.text_start;
    // A record with some stray text is still wanted for its members.
    if (has_text && open_.size() > 1) drop_children(element);
  }
  const PaddedView text = text_.view().slice(element.text_start, text_.size() - element.text_start);
  const Id member = element.member;
  if (!element.has_attributes && !element.has_children) {
    add_value(member, text);
  } else {
    if (has_text) {
      const Id own_text = members_->text_of(member);
      add_value(member, text);
      place(own_text, element.number);
    }
    if (open_.size() > 1) record_.close_object();
  }
  open_.pop_back();
  if (!open_.empty()) place(member, open_.back().number);
}

[[gnu::noinline]] void ObjectWriter::drop_children(Open& element) {
  record_.truncate(element.content);
  element.has_children = false;
  has_dropped_attributes_ |= attribute_count_ > element.attribute_count;
  if (fault_at_ > element.content.words) fault_.reset();
}

void ObjectWriter::begin_record() {
  const xml::Reader& reader = document_->reader();
  record_.truncate({});
  open_.clear();
  text_.clear();
  filled_end_ = 0;
  fault_.reset();
  record_depth_ = reader.depth();
  own_namespace_ = reader.name().namespace_id;
  open(Members::kRecord, true);
}

[[gnu::noinline]] bool ObjectWriter::read_record() {
  select::Document& document = *document_;
  while (!open_.empty()) {
    const xml::Event event = document.next_inline();
    if (event == xml::Event::text) {
      const PaddedView text(document.reader().text().data(), document.reader().text().size());
      text_.commit(copy_short(text_.reserve(text.size()), text));
      if (!document.reader().is_blank()) {
        open_.back().has_own_text = true;
        filled_end_ = text_.size();
      }
      if (text_.size() > most_bytes_) refuse_size();
    } else if (event == xml::Event::start) {
      start();
      if (record_.bytes() > 2 * most_bytes_) refuse_size();
    } else if (event == xml::Event::end) {
      end();
    } else {
      return false;
    }
  }
  return true;
}

void ObjectWriter::add_value(Id id, PaddedView text) {
  Member& member = (*members_)[id];
  if (member.type != table::Type::text || members_->is_sampling()) [[unlikely]]
    return add_typed(member, text);
  record_.add_value(table::Type::text, text);
}

[[gnu::noinline]] void ObjectWriter::add_typed(Member& member, PaddedView whole) {
  const std::string_view text = trimmed(whole);
  const PaddedView cell(text.data(), text.size());
  scratch_.clear();
  if (members_->is_sampling()) {
    if (!text.empty()) member.sample.add({.cells = {&cell, 1}}, 0, member.spelling, false, scratch_);
    return;
  }
  if (text.empty()) return record_.add_tag(Tag::blank);
  const table::Fit fit = table::read_value(member.type, text, member.spelling, scratch_);
  const bool is_read = fit == table::Fit::exact || (fit == table::Fit::loose && !member.is_detected);
  if (is_read && (!table::is_number(member.type) || table::fits_double(scratch_.view())))
    return record_.add_value(member.type, scratch_.view());
  if (!fault_) note_fault(members_->describe_misfit(member, text, is_read ? std::nullopt : std::optional(fit)));
  record_.add_tag(Tag::blank);
}

void ObjectWriter::add_text(std::string_view key, std::string_view text) {
  record_.add_value(table::Type::text, Buffer(text).view());
  place(members_->extra(key), ++element_count_);
}

void ObjectWriter::add_number(std::string_view key, std::uint64_t number) {
  scratch_.clear();
  scratch_.append_number(number);
  record_.add_value(table::Type::integer, scratch_.view());
  place(members_->extra(key), ++element_count_);
}

void ObjectWriter::keep_record() {
  record_.close_object();
  record_.add_word(std::to_underlying(Placing::whole));
  frame_.append(record_);
  if (frame_.bytes() >= FrameParts::kWeight) flush();
}

/// In a frame of its own, which comes before the record's, whatever becomes of that.
[[gnu::cold, gnu::noinline]] void ObjectWriter::send_key(Id id) {
  if (members_->is_sampling()) return;
  (*members_)[id].is_sent = true;
  FrameParts frame;
  frame.add_value(table::Type::text, Buffer((*members_)[id].key).view());
  frame.add_word(id << 2 | std::to_underlying(Placing::whole));
  frame.write_to(*out_);
}

[[gnu::cold, gnu::noinline]] void ObjectWriter::note_fault(Fault fault) {
  fault_ = std::move(fault);
  fault_at_ = record_.mark().words;
}

[[gnu::noinline]] void ObjectWriter::refuse_size() {
  fail("LIMIT_RECORD_BYTES", document_->reader().open_position(record_depth_ - 1),
       {"the record holds more than ", most_bytes_, " bytes"},
       {Remedy("maxRecordBytes", "raises the limit"), Remedy("nodePath", "chooses a smaller record")});
}

}  // namespace rowtree::objects
