// The part of the document writer for siblings whose order the rows give, by a number each.
//
// Those that occur once are sorted and rendered with their parent, with a hole before each and one after the last. The
// holes are filled by merging the scopes' instances, which come in the order of their numbers, and so stream.
#include <algorithm>

#include "to_xml/mapped/run/document_writer.h"

namespace rowtree::mapped {

void DocumentWriter::find_ordered(const Element& parent) {
  Ordered* ordered = nullptr;
  for (const Element* child : parent.children) {
    if (child->order == nullptr) {
      ordered = nullptr;
      continue;
    }
    if (ordered == nullptr) ordered = &ordered_[child->id];
    if (grouping_->starts_scope(*child)) {
      ordered->scopes.push_back(&grouping_->scope_of(*child));
    } else {
      ordered->singles.push_back(child);
    }
  }
}

void DocumentWriter::render_ordered(const Ordered& ordered) {
  struct Single {
    const Element* element;
    /// One without a number comes last.
    std::optional<Decimal> number;
  };
  const auto precedes = [](const Single& left, const Single& right) {
    return left.number && (!right.number || compare(*left.number, *right.number) < 0);
  };
  std::vector<Single> singles;
  for (const Element* element : ordered.singles) {
    if (contents_.presence[element->id] == kAbsent) continue;
    const PaddedView number = contents_.values[element->order->id];
    Single single{element, number.empty() ? std::nullopt : std::optional(Decimal(number))};
    singles.insert(std::ranges::upper_bound(singles, single, precedes), std::move(single));
  }
  Frame& frame = frames_[current_->id];
  bool has_rest = std::ranges::any_of(
      ordered.scopes, [&](const Scope* scope) { return frame.instance->members[scope->place].count > 0; });
  const auto add_hole = [&](std::optional<Decimal> bound) {
    if (!has_rest) return;
    has_rest = bound.has_value();
    frame.holes.push_back({.offset = xml_.out().size(), .ordered = &ordered, .bound = std::move(bound)});
    ++holes_made_;
  };
  for (Single& single : singles) {
    add_hole(std::move(single.number));
    render_each(*single.element, 1);
  }
  add_hole({});
}

const Scope* DocumentWriter::next_in_order(Frame& frame, std::optional<Progress>& stop) {
  const Hole& hole = frame.holes[frame.hole];
  const Scope* first = nullptr;
  const Decimal* lowest = hole.bound ? &*hole.bound : nullptr;
  for (const Scope* scope : hole.ordered->scopes) {
    if (is_through(frame, *scope)) continue;
    Cursor& cursor = cursors_[scope->id];
    if (cursor.seen == cursor.done) {
      const Instance::Members& members = frame.instance->members[scope->place];
      if (!scope->is_per_row) {
        const Instance& next = cursor.done == 0 ? *members.first : *cursor.last->next;
        cursor.line = next.line;
        contents_.unpack(*scope, groups_->record_of(next));
      } else if (members.waiting.empty()) {
        stop = Progress::need_row;
        return scope;
      } else {
        const char* at = members.waiting.data() + cursor.queue_offset;
        take_size(at);
        cursor.line = take_size(at);
        contents_.unpack(*scope, at);
      }
      Decimal number(contents_.values[scope->element->order->id]);
      if (cursor.seen++ > 0 && compare(number, cursor.number) < 0) {
        stop = Progress::out_of_order;
        return scope;
      }
      cursor.number = std::move(number);
    }
    if (lowest != nullptr && compare(cursor.number, *lowest) >= 0) continue;
    lowest = &cursor.number;
    first = scope;
  }
  if (first != nullptr || hole.bound) return first;
  for (const Scope* scope : hole.ordered->scopes) close_scope(frame, *scope);
  return nullptr;
}

void DocumentWriter::fail_out_of_order() const {
  fail("GENERATE_BAD_ORDER", {.line = cursors_[awaited_->id].line},
       {"this row comes before the one above it in the order of ", awaited_->element->first_step().path,
        "; sort the table by the column that gives that order"});
}

}  // namespace rowtree::mapped
