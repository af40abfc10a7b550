// suggestLinks: compiles a mapping against the table's headings, and writes what came of it as one JSON object.
#include "jobs/formula_settings.h"
#include "jobs/schema/mapping_settings.h"
#include "jobs/schema_settings.h"
#include "to_xml/mapped/compile/compiled_mapping.h"

namespace rowtree {
namespace {

using mapped::array_of;

Value describe(const mapped::CompiledMapping& compiled) {
  Value columns = Value::array();
  for (const table::Field& field : compiled.links.fields()) columns.push(field.name);

  Value open = Value::array();
  for (const mapped::OpenItem& paths : compiled.problems.open) {
    Value item = Value::object({{"path", paths.front()}});
    if (paths.size() > 1) item.add("oneOf", array_of(paths));
    open.push(std::move(item));
  }
  Value problems = Value::array();
  for (const auto& [error, path] : compiled.problems.faults) problems.push(error.described().add("path", path));

  Value result = Value::object();
  result.add("root", compiled.root.name.local).add("columns", columns).add("suggested", compiled.added_links);
  result.add("unlinked", compiled.unlinked).add("open", open).add("rowElement", compiled.row_element());
  result.add("rowElementChoices", array_of(compiled.grouping.row_choices)).add("problems", problems);
  result.add("ready", open.items().empty() && problems.items().empty());
  return result;
}

class SuggestLinks final : public Job {
 public:
  SuggestLinks(const Value& options, Ports& ports)
      : ports_(&ports),
        mapping_(read_mapping(options, ports)),
        schemas_(open_schemas(options, ports)),
        formulas_(read_formula_settings(options), ports.host),
        tables_(open_tables(options, ports)) {}

  [[nodiscard]] int passes() const override { return tables_[0].reader->passes(); }

  Status run() override {
    if (const Status next = tables_.read_headings(); next != Status::shape) return next;
    mapped::ItemReader items(mapping_, ports_->host);
    describe({mapping_, schemas_, tables_.fields(), formulas_, items, ports_->diagnostics()})
        .write_json(ports_->output);
    return Status::end;
  }

 private:
  Ports* ports_;
  mapped::Mapping mapping_;
  xsd::SchemaSet schemas_;
  formula::Environment formulas_;
  mapped::Tables tables_;
};

const JobKind kKind{"suggest-links", make_job<SuggestLinks>};

}  // namespace
}  // namespace rowtree
