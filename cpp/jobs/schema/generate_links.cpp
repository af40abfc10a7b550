// suggestLinks: plans a mapping against the table's headings, and writes what came of it as one JSON object.
#include <utility>

#include "jobs/job.h"
#include "jobs/table_settings.h"
#include "to_xml/mapped/blueprint.h"

namespace rowtree {
namespace {

Value array_of(std::span<const std::string> texts) {
  Value array = Value::array();
  for (const std::string& text : texts) array.push(text);
  return array;
}

Value describe(const generate::Blueprint& blueprint) {
  Value columns = Value::array();
  for (const table::Field& field : blueprint.mapping.fields()) columns.push(field.name);

  Value open = Value::array();
  for (const auto& paths : blueprint.findings.open) {
    Value item = Value::object({{"path", paths.front()}});
    if (paths.size() > 1) item.add("oneOf", array_of(paths));
    open.push(std::move(item));
  }
  Value problems = Value::array();
  for (const auto& [code, path, message] : blueprint.findings.problems) {
    Value problem = Value::object({{"code", code}, {"message", message}});
    if (!path.empty()) problem.add("path", path);
    problems.push(std::move(problem));
  }

  Value result = Value::object();
  result.add("root", blueprint.root->name.local).add("columns", columns).add("suggested", blueprint.added_links);
  result.add("unlinked", blueprint.unlinked).add("open", open).add("rowElement", blueprint.row_element());
  result.add("rowElementChoices", array_of(blueprint.plan.row_choices)).add("problems", problems);
  result.add("ready", open.items().empty() && problems.items().empty());
  return result;
}

class SuggestLinks final : public Job {
 public:
  explicit SuggestLinks(Context& context)
      : context_(&context),
        schemas_(context),
        table_(open_table(context.options, context, read_table_settings(context.options, context))) {}

  [[nodiscard]] int passes() const override { return table_->passes(); }

  Step run() override {
    const table::Next next = table_->next();
    if (next == table::Next::need_input) return Step::need_input;
    if (next == table::Next::paused) return Step::paused;
    if (next == table::Next::rewind) return Step::rewind;
    const table::RecordType& type = table_->shape().types.front();
    describe(generate::Blueprint(*context_, schemas_, std::span(type.fields).first(type.imported)))
        .write_json(context_->output);
    return Step::done;
  }

 private:
  Context* context_;
  xsd::SchemaSet schemas_;
  std::unique_ptr<table::Reader> table_;
};

const JobKind kKind{"suggest-links", make_job<SuggestLinks>};

}  // namespace
}  // namespace rowtree
