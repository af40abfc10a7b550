// Speed: hot
#include "formats/json/json_lines_writer.h"

#include "base/json.h"

namespace rowtree::objects {
namespace {

/// As JavaScript would print it: 1.50 is 1.5.
PaddedView without_final_zeros(PaddedView number) {
  if (number.back() != '0' || !number.contains('.')) return number;
  const std::size_t last = number.find_last_not_of('0');
  return number.slice(0, number[last] == '.' ? last : last + 1);
}

void append_value(Buffer& out, table::Type type, PaddedView value) {
  if (type == table::Type::text || (table::is_moment(type) && !value.empty())) {
    append_json_string(out, value);
  } else if (value.empty()) {
    out.append("null");
  } else {
    out.append(without_final_zeros(value));
  }
}

}  // namespace

[[gnu::cold]] void JsonLinesWriter::begin(const table::Shape& shape) {
  types_ = shape.types;
  forms_ = std::vector<Form>(types_.size());
  for (std::size_t index = 0; index < types_.size(); ++index) {
    const table::RecordType& type = types_[index];
    Form& form = forms_[index];
    for (std::size_t i = 0; i < type.imported + type.children.size(); ++i) {
      Buffer& key = form.keys.emplace_back();
      JsonWriter(key, i > 0)
          .key(i < type.imported ? type.fields[i].name : types_[type.children[i - type.imported]].name);
      if (i >= type.imported) form.child_key_bytes += key.size();
    }
  }
}

void JsonLinesWriter::write(const table::Record& record) {
  const table::RecordType& type = types_[record.type];
  Form& form = forms_[record.type];
  close_to(type.depth);
  // A top record that can have no children is final at once.
  const bool is_final = type.depth == 0 && type.children.empty();
  Buffer& out = is_final ? *out_ : form.list;
  const bool is_long = is_final && record.most_bytes > kOutputChunkBytes;
  const std::size_t start = out.size();
  if (!is_final && !out.empty()) out.push(',');
  out.push('{');
  for (std::size_t i = 0; i < type.imported; ++i) {
    out.append(form.keys[i].view());
    if (is_long && type.fields[i].type == table::Type::text) [[unlikely]] {
      write_long(record.values[i]);
    } else {
      append_value(out, type.fields[i].type, record.values[i]);
    }
  }
  if (is_final) {
    out.push('}');
    out.push('\n');
  } else {
    open_ = record.type;
  }
  tree_size_.add(type, record, out.size() - start + form.child_key_bytes);
}

[[gnu::noinline]] void JsonLinesWriter::write_long(PaddedView value) {
  out_->push('"');
  backlog_.write(value, [this](PaddedView text) { append_json_text(*out_, text); });
  out_->push('"');
}

void JsonLinesWriter::close_to(std::size_t depth) {
  for (; open_ != table::kNone && types_[open_].depth >= depth; open_ = types_[open_].parent) {
    const table::RecordType& type = types_[open_];
    Form& form = forms_[open_];
    for (std::size_t i = 0; i < type.children.size(); ++i) {
      Buffer& children = forms_[type.children[i]].list;
      form.list.append(form.keys[type.imported + i].view());
      form.list.push('[');
      form.list.append(children.view());
      form.list.push(']');
      children.clear();
    }
    form.list.push('}');
    if (type.depth > 0) continue;
    out_->append(form.list.view());
    out_->push('\n');
    form.list.clear();
  }
}

}  // namespace rowtree::objects
