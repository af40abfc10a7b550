// Speed: warm
#include "to_xml/mapped/writer.h"

#include "base/json.h"

namespace rowtree::generate {

Writer::Writer(Context& context, const Plan& plan, Groups& groups, const xml::Formatting& formatting, bool writes_json)
    : context_(&context),
      groups_(&groups),
      plan_(&plan),
      writes_json_(writes_json),
      is_indented_(!formatting.indent.empty()),
      text_escaper_(formatting.text, context.report.counts.characters_removed),
      attribute_escaper_(formatting.attribute, context.report.counts.characters_removed),
      frames_(plan.scopes.size()),
      filling_(plan),
      positions_(plan.nodes.size()) {
  open(groups.top(), 1);
}

Writer::Progress Writer::advance() {
  while (current_ != nullptr) {
    if (context_->should_pause()) return Progress::paused;
    Frame& frame = frames_[current_->id];
    const bool is_last = frame.hole == frame.holes.size();
    const std::size_t end = is_last ? frame.text.size() : frame.holes[frame.hole].offset;
    if (end > frame.copied) emit(frame.text.view().slice(frame.copied, end - frame.copied));
    frame.copied = end;
    if (is_last) {
      if (current_->node == &plan_->root()) end_document();
      current_ = current_->parent;
      continue;
    }
    const Hole& hole = frame.holes[frame.hole];
    Instance::Members& members = frame.instance->members[hole.scope->place];
    if (frame.members_done == (hole.scope->is_per_row ? members.rows : members.count)) {
      members.waiting = Buffer();
      frame.members_done = 0;
      ++frame.hole;
    } else if (!hole.scope->is_per_row) {
      frame.last_member = frame.members_done == 0 ? members.first : frame.last_member->next;
      open(*frame.last_member, hole.preceding + ++frame.members_done);
    } else if (members.waiting.empty()) {
      return Progress::need_row;
    } else {
      write_row(frame, members, hole.preceding + ++frame.members_done);
    }
  }
  return Progress::done;
}

[[gnu::noinline]] void Writer::open(Instance& instance, std::uint64_t position) {
  current_ = instance.scope;
  Frame& frame = frames_[current_->id];
  frame.instance = &instance;
  frame.text.clear();
  frame.holes.clear();
  frame.copied = frame.hole = 0;
  filling_.unpack(*current_, groups_->record_of(instance));
  out_ = &frame.text;
  if (current_->node == &plan_->root()) start_document();
  render(*current_->node, position);
}

void Writer::write_row(Frame& frame, Instance::Members& queue, std::uint64_t position) {
  const char* at = queue.waiting.data() + frame.queue_offset;
  const Scope& scope = *plan_->scopes[take_word(at)];
  frame.queue_offset = static_cast<std::size_t>(filling_.unpack(scope, at) - queue.waiting.data());
  const bool is_document = scope.node == &plan_->root();
  if (is_document) start_document();
  row_text_.clear();
  out_ = &row_text_;
  render(*scope.node, position);
  emit(row_text_.view());
  if (is_document) end_document();
  if (frame.queue_offset == queue.waiting.size()) {
    groups_->release(queue);
    frame.queue_offset = 0;
  }
}

[[gnu::noinline]] void Writer::start_document() {
  if (!writes_json_) return;
  Buffer& out = context_->output;
  const PaddedView id = filling_.values[plan_->document_id->id];
  out.append(R"({"id":)");
  if (plan_->documents == Documents::by_column) {
    append_json_string(out, id);
  } else {
    out.append(id.empty() ? "1" : std::string_view(id));
  }
  out.append(R"(,"xml":")");
}

[[gnu::noinline]] void Writer::end_document() {
  if (is_indented_) context_->output.append(writes_json_ ? "\\n" : "\n");
  if (writes_json_) context_->output.append("\"}\n");
}

void Writer::emit(PaddedView text) {
  if (writes_json_) {
    append_json_text(context_->output, text);
  } else {
    context_->output.append(text);
  }
}

PaddedView Writer::value_of(const Slot& slot) {
  const PaddedView value = filling_.values[slot.id];
  if (!value.empty()) return value;
  if (slot.keeper != nullptr) return groups_->read_total(slot, *frames_[slot.keeper->id].instance);
  if (slot.indexed != nullptr) return groups_->read_index(slot, positions_[slot.indexed->id]);
  return slot.fallback.view();
}

[[gnu::flatten]] void Writer::render(const Node& node, std::uint64_t position) {
  positions_[node.id] = position;
  if (node.element == nullptr) {
    render_children(node);
    return;
  }
  Buffer& out = *out_;
  out.append(node.start_tag.view());
  const Slot* text = nullptr;
  for (const Slot* slot : node.slots) {
    if (slot->role == Slot::Role::text) text = slot;
    if (slot->role != Slot::Role::attribute) continue;
    const PaddedView value = value_of(*slot);
    if (value.empty() && !slot->has_fallback) continue;
    out.append(slot->lead.view());
    attribute_escaper_.append(out, value);
    out.push('"');
  }
  if (filling_.presence[node.id] == kNil) {
    out.append(R"( xsi:nil="true"/>)");
    return;
  }
  out.push('>');
  const std::size_t start = out.size();
  if (text != nullptr) text_escaper_.append(out, value_of(*text));

  const std::size_t end_of_text = out.size();
  const std::uint64_t holes = holes_made_;
  if (!node.children.empty()) render_children(node);
  const PaddedView end_tag = node.end_tag.view();
  if (out.size() > end_of_text || holes_made_ > holes) {
    out.append(end_tag);
  } else if (out.size() > start) {
    out.append(end_tag.slice(node.end_tag_indent, end_tag.size() - node.end_tag_indent));
  } else {
    out.truncate(start - 1);
    out.append("/>");
  }
}

void Writer::render_children(const Node& node) {
  for (const Part& part : node.content) render_part(part);
  if (!node.has_variants) return;
  for (const Node* variant : node.children) {
    if (filling_.presence[variant->id] != kAbsent) render(*variant, 1);
  }
}

void Writer::render_part(const Part& part) {
  for (const Part& branch : part.branches) render_part(branch);
  std::uint64_t written = 0;
  for (const Node* node : part.nodes) {
    if (!node->starts_scope()) {
      if (filling_.presence[node->id] != kAbsent) render(*node, ++written);
      continue;
    }
    Frame& frame = frames_[current_->id];
    const Instance::Members& members = frame.instance->members[node->scope->place];
    if ((node->scope->is_per_row ? members.rows : members.count) == 0) continue;
    frame.holes.push_back({.offset = out_->size(), .scope = node->scope, .preceding = written});
    ++holes_made_;
    written += members.count;
  }
}

}  // namespace rowtree::generate
