// generateXml and csvToXml's schema layout. The first pass checks every row, and makes and totals the groups; so
// nothing is written for a table with a fault. The second pass hands the rows to the writer.
#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>

#include "jobs/job.h"
#include "jobs/table_settings.h"
#include "to_xml/mapped/blueprint.h"
#include "to_xml/mapped/groups.h"
#include "to_xml/mapped/row_filler.h"
#include "to_xml/mapped/tags.h"
#include "to_xml/mapped/writer.h"

namespace rowtree {
namespace {

using generate::Writer;
using table::Next;

/// Tells whether the second pass saw the rows of the first. An array of objects has no other way to say so.
std::uint64_t add_to_digest(std::uint64_t digest, std::string_view text) {
  constexpr std::uint64_t kOddMultiplier = 0x9E3779B97F4A7C15;
  std::uint64_t word = 0;
  for (; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    digest = std::rotl(digest ^ word, 29) * kOddMultiplier;
  }
  word = 1;
  for (const char byte : text) word = word << 8U | static_cast<unsigned char>(byte);
  return std::rotl(digest ^ word, 29) * kOddMultiplier;
}

class GenerateXml final : public Job {
 public:
  GenerateXml(Context& context, bool writes_json)
      : context_(&context),
        schemas_(context),
        formatting_(xml::Formatting::from(context.options)),
        writes_json_(writes_json),
        numbers_rows_(context.options["fromObjects"].boolean()) {
    table::Settings settings = read_table_settings(context.options, context);
    settings.samples_text = true;
    on_invalid_row_ = settings.on_invalid_row;
    table_ = open_table(context.options, context, std::move(settings));
    // A wrong `root` is reported even for an empty table.
    schemas_.root(context.options["root"].text());
  }

  [[nodiscard]] int passes() const override { return table_->passes() + 1; }

  Step run() override {
    for (;;) {
      if (writer_) {
        progress_ = writer_->advance();
        if (progress_ == Writer::Progress::paused) return Step::paused;
        groups_->check_waiting(line_);
        if (!has_rows_to_write_) return finish();
      }
      if (context_->should_pause()) return Step::paused;
      switch (table_->next()) {
        case Next::shape:
          prepare();
          break;
        case Next::record:
          take_row();
          break;
        case Next::dropped:
          break;
        case Next::end:
          if (writer_) return finish();
          if (!end_first_pass()) return Step::done;
          if (has_rows_to_write_) return Step::rewind;
          break;
        case Next::need_input:
          return Step::need_input;
        case Next::paused:
          return Step::paused;
        case Next::rewind:
          return Step::rewind;
      }
    }
  }

 private:
  [[gnu::noinline]] void prepare() {
    const table::RecordType& type = table_->shape().types.front();
    const auto fields = std::span(type.fields).first(type.imported);
    if (fields.empty()) return;
    blueprint_ = std::make_unique<generate::Blueprint>(*context_, schemas_, fields);
    blueprint_->findings.fail_if_any();
    generate::Plan& plan = blueprint_->plan;
    generate::spell_tags(plan, schemas_, formatting_, context_->options["namespaces"]);
    filler_ = std::make_unique<generate::RowFiller>(plan, fields, blueprint_->items);
    groups_ = std::make_unique<generate::Groups>(*context_, plan, fields, blueprint_->items);
    report_mapping();
  }

  void report_mapping() {
    Report& report = context_->report;
    if (!blueprint_->added_links.keys().empty()) report.detected.set("links", blueprint_->added_links);
    if (const Value row = blueprint_->row_element(); !row.is_null() && blueprint_->mapping.row_elements == 0) {
      report.detected.set("rowElement", row);
    }
    for (const Value& unlinked : blueprint_->unlinked.items()) {
      const auto candidates = unlinked["candidates"].items();
      report.warn("GENERATE_UNLINKED_COLUMN", 0,
                  {"column ", excerpt(unlinked["column"].text()), " is not written, as nothing in `links` uses it",
                   candidates.empty() ? "" : "; it might be ", candidates.empty() ? "" : candidates.front().text()});
    }
    warn_of_repeated_amounts();
    const auto is_reference = [](const generate::Slot* slot) {
      const xsd::SimpleType* type =
          slot->type != nullptr && slot->type->variety == xsd::Variety::list ? slot->type->members.front() : slot->type;
      return type != nullptr && type->built_in == "IDREF";
    };
    if (schemas_.has_identity_constraints() || std::ranges::any_of(blueprint_->plan.slots, is_reference)) {
      report.warn("GENERATE_IDENTITY_UNCHECKED", 0,
                  {"the schema has identity constraints (key, keyref, unique or IDREF), which are not checked"});
    }
  }

  /// An order's shipping cost stands in each of its rows, so a sum of that column has it several times.
  void warn_of_repeated_amounts() {
    const auto& slots = blueprint_->plan.slots;
    std::vector<const generate::Slot*> group_slots(blueprint_->mapping.fields().size());
    for (const generate::Slot* slot : slots) {
      // A document's id may have no column.
      if (slot->kind() != generate::Link::Kind::column || slot->role == generate::Slot::Role::document_id) continue;
      const generate::Scope& scope = *slot->node->scope;
      if (!scope.is_per_row && scope.node->leads_to_rows) group_slots[slot->link().column] = slot;
    }
    for (const generate::Slot* slot : slots) {
      if (slot->kind() != generate::Link::Kind::sum || slot->keeper->is_per_row) continue;
      if (const generate::Slot* shared = group_slots[slot->link().column]) {
        context_->report.warn("GENERATE_SUM_REPEATS", 0,
                              {"the sum in ", slot->step->label(), " adds ",
                               generate::describe_column(blueprint_->mapping.fields(), *shared),
                               " once for every row, although a group of rows writes it only once"});
      }
    }
  }

  void take_row() {
    if (!filler_) return;
    const table::Record& record = table_->record();
    Counts& counts = context_->report.counts;
    line_ = numbers_rows_ ? counts.rows_read : record.row->line;
    digest_ = add_to_digest(digest_, record.row->text);
    if (!filler_->fill(record, counts.rows_read)) {
      const auto& fault = filler_->fault();
      InvalidRows(on_invalid_row_, writer_ ? context_->diagnostics().for_repeat() : context_->diagnostics())
          .reject({.code = fault.code, .cause = std::string(fault.reason), .has_bad_date = fault.has_bad_date},
                  numbers_rows_ ? Position{.line = line_} : record.row->position(), record.row->text);
    } else if (writer_) {
      groups_->enqueue(*filler_, line_);
    } else {
      groups_->add(*filler_, line_);
      counts.characters_removed += filler_->characters_removed();
      if (!filler_->is_left_out()) {
        ++counts.rows_written;
      } else if (rows_left_out_++ == 0) {
        first_left_out_line_ = line_;
      }
    }
  }

  /// Returns false when there is nothing to write.
  [[gnu::noinline]] bool end_first_pass() {
    Report& report = context_->report;
    report.extras.set("rowsLeftOut", rows_left_out_);
    if (rows_left_out_ > 0) {
      report.warn("GENERATE_ROWS_LEFT_OUT", first_left_out_line_,
                  {"`when` left out ", counted(rows_left_out_, "row"), ", from this line on"});
    }
    const std::uint64_t documents = groups_ ? groups_->top().members.front().count : 0;
    report.extras.set("documents", documents);
    if (documents == 0) {
      if (!writes_json_) fail("GENERATE_NO_ROWS", {}, {"the table has no row to make a document of"});
      return false;
    }
    groups_->verify();
    if (groups_->merged_rows() > 0) {
      report.warn("GENERATE_ROWS_MERGED", 0,
                  {counted(groups_->merged_rows(), "row"),
                   " only repeated an earlier one and added nothing; `rowElement` or "
                   "`documents` can give each row an element of its own"});
    }
    first_counts_ = report.counts;
    first_digest_ = digest_;
    const generate::Plan& plan = blueprint_->plan;
    has_rows_to_write_ = std::ranges::any_of(plan.scopes, [](const auto& scope) { return scope->is_per_row; });
    writer_ = std::make_unique<Writer>(*context_, plan, *groups_, formatting_, writes_json_);
    if (has_rows_to_write_) {
      digest_ = 0;
      filler_->start_second_pass();
      table_->restart();
    }
    return true;
  }

  [[gnu::noinline]] Step finish() {
    if (progress_ != Writer::Progress::done || digest_ != first_digest_) generate::fail_changed(0);
    context_->report.counts = first_counts_;
    return Step::done;
  }

  Context* context_;
  xsd::SchemaSet schemas_;
  std::unique_ptr<table::Reader> table_;
  OnInvalidRow on_invalid_row_;
  xml::Formatting formatting_;
  bool writes_json_;
  /// A table of objects has no lines, so its rows' numbers stand in for them.
  bool numbers_rows_;

  std::unique_ptr<generate::Blueprint> blueprint_;
  std::unique_ptr<generate::RowFiller> filler_;
  std::unique_ptr<generate::Groups> groups_;
  std::unique_ptr<Writer> writer_;
  Writer::Progress progress_ = Writer::Progress::need_row;
  bool has_rows_to_write_ = false;

  std::uint64_t line_ = 0;
  std::uint64_t rows_left_out_ = 0;
  std::uint64_t first_left_out_line_ = 0;
  std::uint64_t digest_ = 0;
  std::uint64_t first_digest_ = 0;
  Counts first_counts_;
};

template <bool WritesJson>
std::unique_ptr<Job> make(const Value& /*options*/, Ports& ports) {
  return std::make_unique<GenerateXml>(static_cast<Context&>(ports), WritesJson);
}

const JobKind kDocuments{"generate-xml", make<true>};
const JobKind kLayout{"csv-to-schema", make<false>};

}  // namespace
}  // namespace rowtree
