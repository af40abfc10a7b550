#include "to_xml/mapped/run/generator.h"

#include "base/hints.h"

namespace rowtree::mapped {

Generator::Generator(const Mapping& mapping, xsd::SchemaSet& schemas, formula::Environment& formulas, Tables& tables,
                     Destination destination, Host& host, Budget& budget, Diagnostics diagnostics)
    : mapping_(&mapping),
      schemas_(&schemas),
      formulas_(&formulas),
      tables_(&tables),
      destination_(destination),
      budget_(&budget),
      diagnostics_(diagnostics),
      items_(mapping, host) {}

Status Generator::run() {
  if (phase_ == Phase::headings) {
    if (const Status next = tables_->read_headings(); next != Status::shape) return next;
    prepare();
  }
  if (phase_ == Phase::gathering) {
    if (const auto stop = gather()) return *stop;
    end_first_pass();
  }
  if (phase_ == Phase::rehearsing) {
    if (const auto stop = write()) return *stop;
    begin_pass(Phase::writing);
  }
  if (phase_ == Phase::writing) {
    if (const auto stop = write()) return *stop;
    diagnostics_.counts() = first_counts_;
    router_->correct(diagnostics_.counts());
  }
  finish();
  return Status::end;
}

ROWTREE_APART void Generator::prepare() {
  phase_ = Phase::done;
  if (tables_->fields().front().empty()) return;
  const CompiledMapping& compiled =
      compiled_.emplace(*mapping_, *schemas_, tables_->fields(), *formulas_, items_, diagnostics_);
  compiled.problems.fail_if_any();
  computed_.emplace(compiled, items_);
  groups_.emplace(compiled, *computed_, *budget_);
  router_.emplace(compiled, *schemas_, *tables_, items_, *computed_, *groups_, *budget_);
  writer_.emplace(compiled, *schemas_, *groups_, *computed_, destination_, diagnostics_.counts());
  compiled.report(diagnostics_);
  if (schemas_->has_identity_constraints()) {
    diagnostics_.warn("GENERATE_IDENTITY_UNCHECKED", 0,
                      {"the schema has a key, keyref or unique that cannot be used, so the documents may break it"});
  }
  if (Rehearsal::is_needed(compiled.tree)) {
    rehearsal_.emplace(compiled, *schemas_, *budget_, [this](std::string_view id, Error& error, std::size_t table) {
      tables_->select(table);
      router_->reject_document(id, error, table);
    });
  }
  for (std::size_t table = mapping_->tables.size(); table-- > 0;) unread_.push_back(table);
  phase_ = Phase::gathering;
}

std::optional<Status> Generator::read(std::size_t table) {
  if (diagnostics_.is_full()) return Status::paused;
  const Status next = tables_->next(table);
  if (next == Status::row || next == Status::dropped) {
    router_->route(table, next == Status::dropped);
  } else if (next == Status::end) {
    std::erase(unread_, table);
  } else {
    return next;
  }
  return {};
}

std::optional<Status> Generator::gather() {
  while (!unread_.empty()) {
    if (const auto stop = read(unread_.back())) return stop;
  }
  return {};
}

ROWTREE_APART void Generator::end_first_pass() {
  tables_->select(0);
  router_->end_first_pass();
  // Keys ask for one element, or one document, for the rows that share them.
  if (groups_->merged_rows() > 0 && mapping_->keys.empty() && mapping_->documents != Documents::by_column) {
    std::vector<Remedy> remedies;
    if (destination_.only == nullptr) remedies.emplace_back("documents", "row", "gives each row a document");
    diagnostics_.warn("GENERATE_ROWS_MERGED", 0,
                      {"no element stands for a row, which merges ", counted(groups_->merged_rows(), "row"),
                       " with an equal one above"},
                      remedies);
  }
  first_counts_ = diagnostics_.counts();
  begin_pass(rehearsal_ ? Phase::rehearsing : Phase::writing);
}

ROWTREE_APART void Generator::begin_pass(Phase phase) {
  phase_ = phase;
  router_->begin_pass(phase == Phase::writing);
  for (std::size_t table = mapping_->tables.size(); table-- > 0;) {
    if (!router_->needs_again(table)) continue;
    unread_.push_back(table);
    tables_->restart(table);
  }
  writer_->start(phase == Phase::rehearsing ? &*rehearsal_ : nullptr);
}

std::optional<Status> Generator::write() {
  for (;;) {
    const DocumentWriter::Progress progress = writer_->advance();
    if (progress == DocumentWriter::Progress::paused) return Status::paused;
    if (progress == DocumentWriter::Progress::out_of_order) {
      tables_->select(writer_->awaited_table());
      writer_->fail_out_of_order();
    }
    groups_->check_waiting(router_->line());
    const bool is_done = progress == DocumentWriter::Progress::done;
    if (is_done && unread_.empty()) return {};
    const std::size_t table = is_done ? unread_.back() : writer_->awaited_table();
    if (tables_->has_ended(table)) fail_changed(0);
    if (const auto stop = read(table)) return stop;
  }
}

ROWTREE_APART void Generator::finish() {
  tables_->select(0);
  const std::uint64_t documents = groups_ ? groups_->top().members[0].count : 0;
  diagnostics_.publish("documents", documents);
  if (documents == 0 && destination_.only != nullptr)
    fail("GENERATE_NO_ROWS", {}, {"the table has no row to make a document of"});
}

}  // namespace rowtree::mapped
