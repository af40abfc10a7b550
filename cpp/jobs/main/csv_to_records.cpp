// csvToXml's records layout: an element for each record, named by its type, and one for each field.
// Speed: warm
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "jobs/table_job.h"
#include "table/names.h"
#include "to_xml/records/element_plan.h"
#include "to_xml/records/element_writer.h"

namespace rowtree {
namespace {

records::XmlStyle style_of(Context& context) {
  xml::Formatting formatting = xml::Formatting::from(context.options);
  const xml::Escaper text(formatting.text, context.report.counts.characters_removed);
  const xml::Escaper attribute(formatting.attribute, context.report.counts.characters_removed);
  return {std::move(formatting), text, attribute, context.options["allowEmpty"].boolean()};
}

class CsvToRecords final : public TableJob {
 public:
  explicit CsvToRecords(Context& context)
      : TableJob(context, {}),
        style_(style_of(context)),
        planner_(std::in_place, context),
        root_name_(context.options["rootName"].text("rows")) {
    planner_->check_name(root_name_, "rootName");
    planner_->check_name(context.options["recordName"].text("row"), "recordName");
  }

  void begin_file() override {
    was_root_open_ = is_root_open_;
    writers_.clear();
    open_ = table::kNone;
    planner_.emplace(context());
    TableJob::begin_file();
  }
  void undo_file() override { is_root_open_ = was_root_open_; }

  void end_sweep() override {
    open_root();
    style_.formatting.break_line(context().output, 0);
    context().output.append(concat({"</", root_name_, ">"}));
    style_.formatting.break_line(context().output, 0);
  }

 private:
  void begin() override {
    types_ = reader().types();
    plan_elements();
    open_root();
  }

  void open_root() {
    if (std::exchange(is_root_open_, true)) return;
    Buffer& out = context().output;
    out.append(R"(<?xml version="1.0" encoding="UTF-8"?>)");
    style_.formatting.break_line(out, 0);
    out.append(concat({"<", root_name_}));
    const Value& namespaces = context().options["namespaces"];
    for (std::size_t i = 0; i < namespaces.keys().size(); ++i) {
      out.append(concat({" xmlns", namespaces.keys()[i].empty() ? "" : ":", namespaces.keys()[i], "=\""}));
      style_.attribute.append(out, namespaces.items()[i].text());
      out.push('"');
    }
    out.push('>');
  }

  void write(const table::Record& record) override {
    const table::RecordType& type = types_[record.type];
    Buffer& out = context().output;
    ++context().report.counts.rows_written;
    close_to(type.depth);
    const bool holds_element = writers_[record.type].open(record, out);
    if (type.children.empty()) {
      writers_[record.type].close(holds_element, out);
      open_holds_element_ = true;
    } else {
      open_ = record.type;
      open_holds_element_ = holds_element;
    }
  }

  void finish() override { close_to(0); }

  void close_to(std::size_t depth) {
    for (; open_ != table::kNone && types_[open_].depth >= depth; open_ = types_[open_].parent) {
      writers_[open_].close(std::exchange(open_holds_element_, true), context().output);
    }
  }

  [[nodiscard]] std::vector<std::string> record_names() const {
    const Value& record_name = context().options["recordName"];
    std::vector<std::string> written;
    std::vector<std::string> names;
    for (const table::RecordType& type : types_) {
      written.emplace_back(type.depth > 0 ? type.name
                                          : record_name.text(type.name.empty() ? "row" : std::string_view(type.name)));
      names.push_back(planner_->valid_name(written.back()));
    }
    table::make_distinct(names, written);
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (types_[i].depth == 0 && !record_name.is_null()) names[i] = record_name.text();
    }
    return names;
  }

  void plan_elements() {
    const std::vector<std::string> names = record_names();
    std::vector<std::vector<records::Node>> plans(types_.size());
    for (std::size_t i = 0; i < types_.size(); ++i) {
      std::vector<std::string> child_names;
      for (const std::size_t child : types_[i].children) child_names.push_back(names[child]);
      plans[i] = planner_->plan(types_[i], child_names);
      plans[i].front().name = names[i];
    }
    planner_->check_columns();
    for (std::size_t i = 0; i < types_.size(); ++i) {
      bool is_in_text = false;
      for (std::size_t above = types_[i].parent; above != table::kNone; above = types_[above].parent) {
        is_in_text = is_in_text || plans[above].front().field != table::kNone;
      }
      writers_.emplace_back(style_, plans[i], types_[i].depth + 1, is_in_text);
    }
    if (context().options["hierarchy"].is_null()) context().report.extras.set("columns", planner_->placed());
  }

  records::XmlStyle style_;
  std::optional<records::ElementPlanner> planner_;
  std::string_view root_name_;
  std::span<const table::RecordType> types_;
  std::vector<records::ElementWriter> writers_;
  /// The type of the innermost record that is still open for children.
  std::size_t open_ = table::kNone;
  bool open_holds_element_ = false;
  bool is_root_open_ = false;
  bool was_root_open_ = false;
};

const JobKind kKind{"csv-to-records", make_job<CsvToRecords>};

}  // namespace
}  // namespace rowtree
