// Speed: hot
#include "formats/json/row_writer.h"

#include "base/hints.h"
#include "base/json.h"

namespace rowtree::json {
namespace {

/// The depth of a record's braces: each level of a hierarchy adds an array and an object.
std::size_t depth_of(const table::RecordType& type) { return 2 * type.depth + 1; }

}  // namespace

ROWTREE_COLD void RowWriter::begin(const table::Shape& shape) {
  types_ = shape.types;
  forms_ = std::vector<Form>(types_.size());
  open_ = table::kNone;
  for (std::size_t index = 0; index < types_.size(); ++index) {
    const table::RecordType& type = types_[index];
    Form& form = forms_[index];
    if (type.depth == 0 && !style_.is_lines && !style_.is_indented()) form.opening.push('\n');
    style_.break_line(form.opening, depth_of(type));
    form.opening.push('{');
    for (std::size_t i = 0; i < type.imported + type.children.size(); ++i) {
      Buffer& key = form.keys.emplace_back();
      if (i > 0) key.push(',');
      style_.break_line(key, depth_of(type) + 1);
      JsonWriter(key).key(i < type.imported ? type.fields[i].name : types_[type.children[i - type.imported]].name);
      if (style_.is_indented()) key.push(' ');
      if (i >= type.imported) form.child_key_bytes += key.size();
    }
    if (!form.keys.empty()) style_.break_line(form.closing, depth_of(type));
    form.closing.append(type.depth == 0 && style_.is_lines ? "}\n" : "}");
  }
}

ROWTREE_INLINE void RowWriter::append_value(Buffer& out, const table::Field& field, const table::Record& record,
                                            PaddedView value) const {
  bool is_string = field.type == table::Type::text || (table::is_moment(field.type) && !value.empty());
  if (keeps_cell_types_ && field.type == table::Type::text && record.row != nullptr) {
    const table::CellType given = record.row->type_at(field.column);
    is_string = given != table::CellType::number && given != table::CellType::boolean;
  }
  if (is_string) {
    append_json_string(out, value);
  } else if (value.empty()) {
    out.append("null");
  } else if (long_numbers_ && value.front() <= '9' && !field.may_round && is_too_long_for_double(value)) {
    long_numbers_->append(out, value, record.row->position());
  } else {
    out.append(keeps_cell_types_ ? value : without_final_zeros(value));
  }
}

void RowWriter::write(const table::Record& record) {
  const table::RecordType& type = types_[record.type];
  Form& form = forms_[record.type];
  close_to(type.depth);
  // A top record that can have no children is final at once.
  const bool is_final = type.depth == 0 && type.children.empty();
  Buffer& out = is_final ? *out_ : form.list;
  const bool is_long = is_final && record.most_bytes > kOutputChunkBytes;
  const std::size_t start = out.size();
  if (is_final) {
    begin_top_record();
  } else if (!out.empty()) {
    out.push(',');
  }
  out.append(form.opening.view());
  for (std::size_t i = 0; i < type.imported; ++i) {
    const table::Field& field = type.fields[i];
    out.append(form.keys[i].view());
    if (is_long && field.type == table::Type::text && record.row->type_at(field.column) <= table::CellType::text)
        [[unlikely]] {
      write_long(record.values[i]);
    } else {
      append_value(out, field, record, record.values[i]);
    }
  }
  if (is_final) {
    out.append(form.closing.view());
  } else {
    open_ = record.type;
  }
  tree_size_.add(type, record, out.size() - start + form.child_key_bytes);
}

ROWTREE_COLD void RowWriter::undo_file() {
  has_records_ = had_records_;
  open_ = table::kNone;
  for (Form& form : forms_) form.list.clear();
}

void RowWriter::finish() {
  close_to(0);
  if (!style_.is_lines) out_->append(has_records_ ? "\n]\n" : "[]\n");
}

void RowWriter::begin_top_record() {
  if (!style_.is_lines) out_->push(std::exchange(has_records_, true) ? ',' : '[');
}

ROWTREE_APART void RowWriter::write_long(PaddedView value) {
  out_->push('"');
  backlog_.write(value, [this](PaddedView text) { append_json_text(*out_, text); });
  out_->push('"');
}

void RowWriter::close_to(std::size_t depth) {
  for (; open_ != table::kNone && types_[open_].depth >= depth; open_ = types_[open_].parent) {
    const table::RecordType& type = types_[open_];
    Form& form = forms_[open_];
    for (std::size_t i = 0; i < type.children.size(); ++i) {
      Buffer& children = forms_[type.children[i]].list;
      form.list.append(form.keys[type.imported + i].view());
      form.list.push('[');
      form.list.append(children.view());
      if (!children.empty()) style_.break_line(form.list, depth_of(type) + 1);
      form.list.push(']');
      children.clear();
    }
    form.list.append(form.closing.view());
    if (type.depth > 0) continue;
    begin_top_record();
    out_->append(form.list.view());
    form.list.clear();
  }
}

}  // namespace rowtree::json
