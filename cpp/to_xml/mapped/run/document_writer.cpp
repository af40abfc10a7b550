// Speed: warm
#include "to_xml/mapped/run/document_writer.h"

#include "base/hints.h"

namespace rowtree::mapped {

DocumentWriter::DocumentWriter(const CompiledMapping& mapping, const xsd::SchemaSet& schemas, Groups& groups,
                               ComputedValues& computed, Destination destination, Counts& counts)
    : grouping_(&mapping.grouping),
      groups_(&groups),
      computed_(&computed),
      document_id_(&mapping.document_id()),
      destination_(destination),
      frames_(grouping_->scopes.size()),
      cursors_(frames_.size()),
      xml_(frames_[0].text, mapping.mapping.formatting, counts.characters_removed),
      markup_(spell_markup(mapping, schemas, xml_)),
      contents_(mapping.tree),
      positions_(markup_.size()) {
  if (mapping.mapping.order.empty()) return;
  ordered_.resize(markup_.size());
  for (const Element* element : mapping.tree.elements) find_ordered(*element);
}

void DocumentWriter::start(Rehearsal* rehearsal) {
  rehearsal_ = rehearsal;
  open(groups_->top(), 1);
}

DocumentWriter::Progress DocumentWriter::advance() {
  while (current_ != nullptr) {
    if (rehearsal_ != nullptr) rehearsal_->play();
    if (destination_.is_full()) return Progress::paused;
    Frame& frame = frames_[current_->id];
    const bool is_last = frame.hole == frame.holes.size();
    const std::size_t end = is_last ? frame.text.size() : frame.holes[frame.hole].offset;
    if (end > frame.copied) output_->append(frame.text.view().slice(frame.copied, end - frame.copied));
    frame.copied = end;
    if (is_last) {
      if (current_->id == 1) end_document();
      current_ = current_->parent;
      continue;
    }
    const Hole& hole = frame.holes[frame.hole];
    std::optional<Progress> stop;
    awaited_ = hole.ordered == nullptr ? hole.scope : next_in_order(frame, stop);
    if (stop) return *stop;
    if (awaited_ == nullptr || is_through(frame, *awaited_)) {
      if (awaited_ != nullptr) close_scope(frame, *awaited_);
      ++frame.hole;
      continue;
    }
    Instance::Members& members = frame.instance->members[awaited_->place];
    Cursor& cursor = cursors_[awaited_->id];
    if (!awaited_->is_per_row) {
      cursor.last = cursor.done == 0 ? members.first : cursor.last->next;
      open(*cursor.last, hole.preceding + ++cursor.done);
    } else if (members.waiting.empty()) {
      return Progress::need_row;
    } else {
      write_row(cursor, members, hole.preceding + ++cursor.done);
    }
  }
  return Progress::done;
}

bool DocumentWriter::is_through(const Frame& frame, const Scope& scope) const {
  const Instance::Members& members = frame.instance->members[scope.place];
  return cursors_[scope.id].done == (scope.is_per_row ? members.rows : members.count);
}

void DocumentWriter::close_scope(Frame& frame, const Scope& scope) {
  frame.instance->members[scope.place].waiting = Buffer();
  cursors_[scope.id].done = cursors_[scope.id].seen = 0;
}

ROWTREE_APART void DocumentWriter::open(Instance& instance, std::uint64_t position) {
  current_ = instance.scope;
  Frame& frame = frames_[current_->id];
  frame.instance = &instance;
  frame.text.clear();
  frame.holes.clear();
  frame.copied = frame.hole = 0;
  contents_.unpack(*current_, groups_->record_of(instance));
  xml_.write_to(frame.text);
  if (current_->id == 1) start_document();
  render_scope(*current_, position, instance.line);
}

void DocumentWriter::write_row(Cursor& cursor, Instance::Members& queue, std::uint64_t position) {
  const char* at = queue.waiting.data() + cursor.queue_offset;
  const Scope& scope = *grouping_->scopes[static_cast<std::size_t>(take_size(at))];
  const std::uint64_t line = take_size(at);
  cursor.queue_offset = static_cast<std::size_t>(contents_.unpack(scope, at) - queue.waiting.data());
  if (scope.id == 1) start_document();
  xml_.write_to(*output_);
  render_scope(scope, position, line);
  if (scope.id == 1) end_document();
  if (cursor.queue_offset == queue.waiting.size()) {
    groups_->release(queue);
    cursor.queue_offset = 0;
  }
}

ROWTREE_APART void DocumentWriter::start_document() {
  const PaddedView id = contents_.values[document_id_->id];
  if (rehearsal_ != nullptr) {
    output_ = &rehearsal_->open_document(id);
  } else {
    output_ = destination_.only != nullptr ? destination_.only
                                           : &destination_.named->open(id.empty() ? "1" : std::string_view(id));
  }
}

ROWTREE_APART void DocumentWriter::end_document() {
  if (rehearsal_ != nullptr) {
    rehearsal_->close_document();
    return;
  }
  xml_.write_to(*output_).break_line(0);
  if (destination_.named != nullptr) destination_.named->close(*output_);
}

PaddedView DocumentWriter::value_of(const Slot& slot) {
  const LinkKind kind = slot.kind();
  if (kind >= LinkKind::sum && kind != LinkKind::formula) return compute(slot);
  const PaddedView value = contents_.values[slot.id];
  return value.empty() ? slot.fallback.view() : value;
}

ROWTREE_APART PaddedView DocumentWriter::compute(const Slot& slot) {
  const Tally& tally = grouping_->of(slot);
  const bool is_valid =
      tally.indexed != nullptr
          ? computed_->take_number(slot, static_cast<std::int64_t>(positions_[tally.indexed->id]), contents_)
          : !tally.is_late || computed_->compute(slot, contents_, frames_[current_->id].instance);
  if (!is_valid) computed_->fail(line_);
  return contents_.values[slot.id];
}

void DocumentWriter::render_scope(const Scope& scope, std::uint64_t position, std::uint64_t line) {
  line_ = line;
  for (const Slot* formula : scope.late_formulas) {
    if (is_written(*formula, contents_.presence)) compute(*formula);
  }
  render_each(*scope.element, position);
}

std::uint64_t DocumentWriter::render_each(const Element& element, std::uint64_t position) {
  const Slot* split = markup_[element.id].split;
  if (split == nullptr) {
    render(element, position);
    return 1;
  }
  std::uint64_t count = 0;
  PaddedView rest = contents_.values[split->id];
  do {
    contents_.values[split->id] = take_piece(rest);
    render(element, position + count++);
  } while (!rest.empty());
  return count;
}

[[gnu::flatten]] void DocumentWriter::render(const Element& element, std::uint64_t position) {
  positions_[element.id] = position;
  if (element.declaration == nullptr || rehearsal_ != nullptr) {
    element.declaration == nullptr ? render_children(element) : rehearse(element);
    return;
  }
  const Markup& markup = markup_[element.id];
  if (markup.is_bare_text) {
    if (markup.text != nullptr) xml_.text(value_of(*markup.text));
    return;
  }
  xml_.raw(markup.opening.view());
  for (const auto& [slot, name] : markup.attributes) {
    const PaddedView value = value_of(*slot);
    const bool is_marked = slot->marker != nullptr && !contents_.values[slot->marker->id].empty();
    if (!value.empty() || slot->has_fallback || is_marked) xml_.attribute(name.view(), value);
  }
  if (contents_.presence[element.id] == kNil) {
    xml_.out().append(R"( xsi:nil="true"/>)");
    return;
  }
  Buffer& out = xml_.begin_content().out();
  const std::size_t start = out.size();
  if (markup.text != nullptr) {
    const PaddedView text = value_of(*markup.text);
    markup.holds_xml ? xml_.raw(text) : markup.is_cdata ? xml_.cdata(text) : xml_.text(text);
  }

  const std::size_t end_of_text = out.size();
  const std::uint64_t holes = holes_made_;
  if (!element.children.empty()) render_children(element);
  const bool holds_element = out.size() > end_of_text || holes_made_ > holes;
  if (holds_element || out.size() > start) {
    xml_.close(markup.tags, holds_element);
  } else {
    out.truncate(start - 1);
    xml_.close_empty();
  }
}

ROWTREE_APART void DocumentWriter::rehearse(const Element& element) {
  Buffer& out = xml_.out();
  Rehearsal::note_start(out, element, line_);
  for (const xsd::Attribute* attribute : element.type->attributes) {
    const auto slot = std::ranges::find(element.slots, attribute, &Slot::declaration);
    const PaddedView value = slot != element.slots.end() ? value_of(**slot) : PaddedView();
    const bool is_there = slot != element.slots.end() && (!value.empty() || (*slot)->has_fallback);
    Rehearsal::note_attribute(out, is_there ? std::optional(value) : std::nullopt);
  }
  if (contents_.presence[element.id] == kNil) {
    Rehearsal::note_end(out, std::nullopt);
    return;
  }
  render_children(element);
  const Slot* text = markup_[element.id].text;
  Rehearsal::note_end(out, text != nullptr ? value_of(*text) : PaddedView());
}

void DocumentWriter::render_children(const Element& element) {
  for (const Part& part : element.content) render_part(part);
  if (!element.has_variants) return;
  for (const Element* variant : element.children) {
    if (contents_.presence[variant->id] != kAbsent) render(*variant, 1);
  }
}

void DocumentWriter::render_part(const Part& part) {
  for (const Part& branch : part.branches) render_part(branch);
  std::uint64_t written = 0;
  for (const Element* element : part.elements) {
    if (element->order != nullptr) {
      render_ordered(ordered_[element->id]);
      continue;
    }
    const Scope& scope = grouping_->scope_of(*element);
    if (scope.element != element) {
      if (contents_.presence[element->id] != kAbsent) written += render_each(*element, written + 1);
      continue;
    }
    Frame& frame = frames_[current_->id];
    const Instance::Members& members = frame.instance->members[scope.place];
    if ((scope.is_per_row ? members.rows : members.count) == 0) continue;
    frame.holes.push_back({.offset = xml_.out().size(), .scope = &scope, .preceding = written});
    ++holes_made_;
    written += members.count;
  }
}

}  // namespace rowtree::mapped
