// Speed: warm
#include "from_xml/objects/object_writer.h"

#include <algorithm>
#include <utility>

#include "base/hints.h"
#include "base/text.h"
#include "formats/json/numbers.h"
#include "values/numbers.h"

namespace rowtree::objects {

using select::Id;
using Tag = FrameParts::Tag;

namespace {

ROWTREE_APART bool is_nil(const xml::Reader& reader, const xml::Attribute& attribute) {
  const std::string_view value = trimmed(attribute.value);
  return attribute.name.local() == "nil" && (value == "true" || value == "1") &&
         reader.namespaces().uri(attribute.name.namespace_id) == "http://www.w3.org/2001/XMLSchema-instance";
}

}  // namespace

ObjectWriter::ObjectWriter(select::Document& document, Members& members, Buffer& out, select::Form mixed,
                           const Limits& limits)
    : document_(&document),
      members_(&members),
      out_(&out),
      most_bytes_(std::min(limits.max_record_bytes, FrameParts::kLongestText)),
      mixed_(mixed) {
  text_.reserve(0);
}

ROWTREE_COLD json::Printer& ObjectWriter::write_json(json::Style style, bool keeps_digits) {
  keeps_digits_ = keeps_digits;
  record_.keep_text();
  return json_.emplace(json::Printer(*out_, std::move(style)), *members_).printer();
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
    // The blank of a typed member is null, which says the same.
    if (attribute.name.local_start != 0 && (*members_)[member].type != table::Type::text && is_nil(reader, attribute))
      continue;
    const Id id = members_->child(member, attribute.name, true, own_namespace_);
    if ((*members_)[id].is_hidden) continue;
    if (!std::exchange(is_open, true)) record_.open_object();
    add_value(id, attribute.value);
    place(id, number);
  }
  open_.push_back({.member = member,
                   .number = number,
                   .text_start = text_.size(),
                   .content = record_.mark(),
                   .run_start = text_.size(),
                   .has_attributes = is_open});
}

inline void ObjectWriter::start() {
  Open& parent = open_.back();
  if (parent.child_count++ == 0) {
    if (!parent.has_attributes) record_.open_object();
    parent.own_start = own_text_.size();
    parent.first_tag = markup_.tag_count();
    // Text may yet follow. Once an element has had none beside its children, the member is taken to be no prose.
    const Member& member = (*members_)[parent.member];
    parent.keeps_tags = parent.has_own_text || member.is_mixed || markup_.has_open_element() ||
                        (member.textless_count == 0 && !knows_mixed_);
  }
  if (parent.has_own_text) [[unlikely]]
    keep_run(parent);
  const Id id = members_->child(parent.member, document_->reader().name(), false, own_namespace_);
  if ((*members_)[id].is_hidden) {
    parent.run_start = text_.size();
    return document_->ignore_element();
  }
  if (parent.keeps_tags) [[unlikely]]
    markup_.open(document_->reader(), text_.size());
  open(id, false);
}

inline void ObjectWriter::add_content(Open& element, PaddedView text, bool has_text) {
  if (!element.has_attributes && element.child_count == 0) return add_value(element.member, text);
  if (has_text) {
    const Id own_text = members_->text_of(element.member);
    add_value(element.member, text);
    place(own_text, element.number);
  }
  if (open_.size() > 1) record_.close_object();
}

inline void ObjectWriter::end() {
  Open& element = open_.back();
  const Id id = element.member;
  Member& member = (*members_)[id];
  const PaddedView text = text_.view().slice(element.text_start, text_.size() - element.text_start);
  if (member.is_mixed || (element.child_count != 0 && element.has_own_text)) [[unlikely]] {
    end_with_text(element);
  } else {
    member.text_count += element.has_own_text ? 1 : 0;
    member.textless_count += element.child_count;
    add_content(element, text, element.has_own_text);
  }
  open_.pop_back();
  if (open_.empty()) return;
  Open& parent = open_.back();
  parent.run_start = text_.size();
  if (parent.keeps_tags) [[unlikely]]
    markup_.close(text_.size());
  place(id, parent.number);
}

ROWTREE_APART void ObjectWriter::keep_run(const Open& element) {
  const std::string_view run = trimmed(text_.view().substr(element.run_start));
  if (!run.empty() && own_text_.size() > element.own_start) own_text_.push(' ');
  own_text_.append(run);
}

/// For an element that has both text and children, or whose member has mixed content.
ROWTREE_APART void ObjectWriter::end_with_text(Open& element) {
  using select::Form;
  Member& member = (*members_)[element.member];
  if (element.child_count == 0) {
    element.own_start = own_text_.size();
    element.first_tag = markup_.tag_count();
  }
  if (!member.is_mixed && !member.is_stray && 2 * ++member.text_count >= member.textless_count) {
    member.is_mixed = true;
    // Inside other mixed content, its shape does not show.
    const auto hides_it = [&](const Open& outer) {
      return &outer != &element && &outer != open_.data() && (outer.has_own_text || (*members_)[outer.member].is_mixed);
    };
    if (member.textless_count > 0 && std::ranges::none_of(open_, hides_it)) {
      select::warn_of_late_mixing(open_.size() == 1 ? "the record" : excerpt(members_->path_to(member)),
                                  document_->reader().position().line, document_->diagnostics());
    }
  }
  const select::Markup::Range range{static_cast<std::uint32_t>(element.text_start),
                                    static_cast<std::uint32_t>(text_.size()), element.first_tag, markup_.tag_count()};
  const bool has_all_tags = element.keeps_tags || element.child_count == 0;
  const Form form = member.is_mixed && has_all_tags ? markup_.settle(mixed_, text_.view(), range) : Form::own_text;
  Buffer value;
  value.reserve(0);
  if (form == Form::own_text) {
    keep_run(element);
    value.append(own_text_.view().substr(element.own_start));
  } else {
    markup_.write(form, text_.view(), range, value);
  }
  own_text_.truncate(element.own_start);
  if (value.size() > most_bytes_) refuse_size();
  const bool has_text = !trimmed(value.view()).empty();
  // A record with mixed content is still wanted for its members.
  if (has_text && form != Form::own_text && element.child_count != 0 && open_.size() > 1) drop_children(element);
  add_content(element, value.view(), has_text);
}

ROWTREE_APART void ObjectWriter::drop_children(Open& element) {
  record_.truncate(element.content);
  element.child_count = 0;
  if (fault_at_ > element.content.words) fault_.reset();
}

void ObjectWriter::begin_empty_record() {
  record_.truncate({});
  fault_.reset();
  record_.open_object();
}

void ObjectWriter::begin_record() {
  const xml::Reader& reader = document_->reader();
  record_.truncate({});
  open_.clear();
  text_.clear();
  own_text_.clear();
  markup_.clear();
  fault_.reset();
  record_depth_ = reader.depth();
  own_namespace_ = reader.name().namespace_id;
  open(Members::kRecord, true);
}

ROWTREE_APART bool ObjectWriter::read_record() {
  select::Document& document = *document_;
  while (!open_.empty()) {
    const xml::Event event = document.next_inline();
    if (event == xml::Event::text) {
      const PaddedView text(document.reader().text().data(), document.reader().text().size());
      text_.commit(copy_short(text_.reserve(text.size()), text));
      if (!document.reader().is_blank()) open_.back().has_own_text = true;
      if (text_.size() > most_bytes_) refuse_size();
    } else if (event == xml::Event::start) {
      start();
      if (record_.bytes() + markup_.bytes() > 2 * most_bytes_) refuse_size();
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

ROWTREE_APART void ObjectWriter::add_typed(Member& member, PaddedView whole) {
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
  if (is_read && json_ && !keeps_digits_ && table::is_number(member.type))
    scratch_.truncate(json::without_final_zeros(scratch_.view()).size());
  if (is_read && (!table::is_number(member.type) || keeps_digits_ || table::fits_double(scratch_.view())))
    return record_.add_value(member.type, scratch_.view());
  if (!fault_) note_fault(members_->describe_misfit(member, text, is_read ? std::nullopt : std::optional(fit)));
  record_.add_tag(Tag::blank);
}

void ObjectWriter::add_member(Id member, PaddedView text) {
  if ((*members_)[member].is_hidden) return;
  add_value(member, text);
  place(member, ++element_count_);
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
  if (json_) return json_->write(record_);
  record_.add_word(std::to_underlying(Placing::whole));
  frame_.append(record_);
  if (frame_.bytes() >= FrameParts::kWeight) flush();
}

/// In a frame of its own, which comes before the record's, whatever becomes of that.
ROWTREE_COLD void ObjectWriter::send_key(Id id) {
  if (members_->is_sampling()) return;
  (*members_)[id].is_sent = true;
  if (json_) return;
  FrameParts frame;
  frame.add_value(table::Type::text, Buffer((*members_)[id].key).view());
  frame.add_word(id << 2 | std::to_underlying(Placing::whole));
  frame.write_to(*out_);
}

ROWTREE_COLD void ObjectWriter::note_fault(Fault fault) {
  fault_ = std::move(fault);
  fault_at_ = record_.mark().words;
}

ROWTREE_APART void ObjectWriter::refuse_size() {
  fail("LIMIT_RECORD_BYTES", document_->reader().open_position(record_depth_ - 1),
       {"the record holds more than ", most_bytes_, " bytes"},
       {Remedy("maxRecordBytes", "raises the limit"), Remedy("nodePath", "chooses a smaller record")});
}

}  // namespace rowtree::objects
