#include "table/describe.h"

#include <string_view>

#include "base/json.h"
#include "base/message.h"

namespace rowtree::table {
namespace {

/// Writes JSON as it goes: a tree of values for 65,536 fields would take many times the memory.
class Members {
 public:
  Members(Buffer& out, bool is_first) : out_(&out) { out.append(is_first ? "{" : ",{"); }

  /// Each leaves out a member that has no value.
  void text(std::string_view key, std::string_view value) {
    if (!value.empty()) append_json_string(begin(key), value);
  }
  void index(std::string_view key, std::size_t value) {
    if (value != kNone) begin(key).append_number(value);
  }
  void flag(std::string_view key, bool value) {
    if (value) begin(key).append("true");
  }

  Buffer& begin(std::string_view key) {
    out_->append(concat({out_->view().back() == '{' ? "\"" : ",\"", key, "\":"}));
    return *out_;
  }

 private:
  Buffer* out_;
};

void describe_field(const Field& field, bool is_first, Buffer& out) {
  Members members(out, is_first);
  append_json_string(members.begin("name"), field.name);
  members.text("heading", field.heading);
  members.index("column", field.column);
  members.index("listedAt", field.listed_at);
  members.index("key", field.key);
  members.text("type", name_of(field.type));
  members.text("sampledType", name_of(field.sample.type()));
  members.flag("isInDoubt", field.sample.doubted_type() != Type::text);
  members.text("example", field.sample.example());
  members.text("decimalMark", {&field.spelling.decimal_mark, field.spelling.decimal_mark == 0 ? 0U : 1U});
  members.text("dateFormat", field.spelling.date_format);
  out.push('}');
}

}  // namespace

void describe(const Reader& reader, Buffer& out) {
  Members table(out, true);
  table.flag("hasHeadings", reader.heading_line() != 0);
  table.begin("types").push('[');
  for (const RecordType& type : reader.types()) {
    Members members(out, &type == reader.types().data());
    append_json_string(members.begin("value"), type.value);
    append_json_string(members.begin("name"), type.name);
    members.index("parent", type.parent);
    members.index("imported", type.imported);
    members.flag("isSeen", type.is_seen);
    members.begin("fields").push('[');
    for (const Field& field : type.fields) describe_field(field, &field == type.fields.data(), out);
    out.append("]}");
  }
  out.append("]}");
}

}  // namespace rowtree::table
