// Speed: warm
#include "from_xml/document/shape.h"

#include <algorithm>
#include <utility>

#include "base/hints.h"
#include "formats/xml/names.h"

namespace rowtree::document {

ROWTREE_COLD Instruction::Instruction(PaddedView text) {
  const std::size_t target_end = std::min(text.find_first_of(" \t\n"), text.size());
  const std::size_t data_start = std::min(text.find_first_not_of(" \t\n", target_end), text.size());
  const std::string_view target = text.substr(0, target_end);
  data = text.slice(data_start, text.size() - data_start);
  is_empty_list = target == json::kEmptyListTarget && xml::is_qname(data);
  name = is_empty_list ? Buffer(data) : Buffer(concat({"?", target}));
}

ROWTREE_COLD Shape::Shape(Budget& budget) : lease_(budget), paths_(1), open_(1) { names_.intern({}); }

ROWTREE_COLD Id Shape::add_path(Id parent, PaddedView name, xml::Reader& reader) {
  constexpr std::size_t kBytesPerPath = 128;
  if (!lease_.resize(lease_.bytes() + kBytesPerPath + name.size())) {
    lease_.refuse(reader.position(), {"the document's different paths"}, {Remedy("ignorePaths", "leaves some out")});
  }
  paths_.push_back({.parent = parent});
  return names_.intern({parent, 0, name});
}

bool Shape::read(select::Document& document) {
  for (;;) {
    const xml::Event event = document.next();
    if (event == xml::Event::start) {
      start(document.reader());
    } else if (event == xml::Event::text) {
      text(document.reader());
    } else if (event == xml::Event::end) {
      end();
    } else if (event == xml::Event::instruction) {
      add_instruction(document.reader());
    } else {
      return event == xml::Event::done;
    }
  }
}

inline Id Shape::add_child(PaddedView name, xml::Reader& reader) {
  Open& parent = open_.back();
  const Id id = child(parent.path, name, reader);
  Path& path = paths_[id];
  if (parent.last_child == select::kNone) parent.starts_with_blank = parent.is_in_blank;
  end_blank(parent);
  if (parent.path == kDocument) {
    ++root_count_;
  } else if (std::exchange(path.last_holder, parent.number) == parent.number) {
    path.repeats = true;
    Form& form = paths_[parent.path].form;
    if (parent.last_child != id) form = std::max(form, Form::ordered);
  }
  return parent.last_child = id;
}

ROWTREE_COLD void Shape::add_instruction(xml::Reader& reader) {
  if (reader.depth() == 0) return;
  const Instruction instruction(reader.text());
  const Id id = add_child(instruction.name.view(), reader);
  paths_[id].repeats |= instruction.is_empty_list;
}

void Shape::start(xml::Reader& reader) {
  const Id id = add_child(reader.name().qualified, reader);
  Path& path = paths_[id];
  for (const xml::Attribute& attribute : reader.attributes()) {
    path.preserves_space |= attribute.name.qualified == "xml:space" && attribute.value == "preserve";
  }
  open_.push_back({.path = id, .number = ++element_count_});
}

void Shape::text(const xml::Reader& reader) {
  Open& element = open_.back();
  if (element.has_text) return;
  element.has_text = !reader.is_blank();
  element.is_in_blank = true;
  element.has_line_break = element.has_line_break || (!element.has_text && reader.text().contains('\n'));
}

void Shape::end_blank(Open& element) {
  const bool has_line_break = std::exchange(element.has_line_break, false);
  if (!std::exchange(element.is_in_blank, false)) return;
  paths_[element.path].has_blanks = true;
  element.has_spaces |= !has_line_break;
}

void Shape::end() {
  Open& element = open_.back();
  if (element.last_child != select::kNone) {
    // A space between words is text. Spaces around all children are indentation that has lost its line breaks.
    const bool is_padded = element.starts_with_blank && element.is_in_blank;
    end_blank(element);
    if (element.has_text || (element.has_spaces && !is_padded)) paths_[element.path].form = Form::mixed;
  }
  open_.pop_back();
}

ROWTREE_COLD void Shape::settle() {
  // A parent's number is lower than its children's.
  for (Path& path : paths_) {
    path.preserves_space |= paths_[path.parent].preserves_space || path.form == Form::mixed;
    if (path.preserves_space && path.has_blanks) path.form = Form::mixed;
  }
}

}  // namespace rowtree::document
