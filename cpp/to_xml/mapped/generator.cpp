#include "to_xml/mapped/generator.h"

#include <bit>
#include <cstring>

namespace rowtree::mapped {
namespace {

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

}  // namespace

Next Generator::run() {
  for (;;) {
    if (progress_) {
      progress_ = writer_->advance();
      if (progress_ == DocumentWriter::Progress::paused) return Next::paused;
      groups_->check_waiting(line_);
      if (!has_rows_to_write_) return finish();
    }
    if (diagnostics_.is_full()) return Next::paused;
    const Next next = table_->next();
    if (next == Next::record) {
      if (checker_) take_row();
    } else if (next == Next::shape) {
      prepare();
    } else if (next != Next::end) {
      return next;
    } else if (progress_) {
      return finish();
    } else if (!end_first_pass()) {
      return Next::end;
    } else if (has_rows_to_write_) {
      return Next::rewind;
    }
  }
}

[[gnu::noinline]] void Generator::prepare() {
  const table::RecordType& type = table_->shape().types.front();
  if (type.imported == 0) return;
  const CompiledMapping& compiled =
      compiled_.emplace(*mapping_, *schemas_, std::span(type.fields).first(type.imported), items_, diagnostics_);
  compiled.problems.fail_if_any();
  checker_.emplace(compiled, items_);
  writer_.emplace(compiled, *schemas_, groups_.emplace(compiled, items_, *budget_), destination_,
                  diagnostics_.counts());
  compiled.report(diagnostics_);
  const auto is_reference = [](const Slot* slot) {
    const xsd::SimpleType* item =
        slot->type != nullptr && slot->type->variety == xsd::Variety::list ? slot->type->members.front() : slot->type;
    return item != nullptr && item->built_in == "IDREF";
  };
  if (schemas_->has_identity_constraints() || std::ranges::any_of(compiled.tree.slots, is_reference)) {
    diagnostics_.warn("GENERATE_IDENTITY_UNCHECKED", 0,
                      {"the schema has identity constraints (key, keyref, unique or IDREF), which are not checked"});
  }
}

void Generator::take_row() {
  const table::Record& record = table_->record();
  Counts& counts = diagnostics_.counts();
  line_ = record.row->line;
  for (const PaddedView text : record.row->text.empty() ? record.row->cells : std::span(&record.row->text, 1)) {
    digest_ = add_to_digest(digest_, text);
  }
  if (!checker_->check(record, counts.rows_read)) {
    table_->reject(checker_->fault());
  } else if (progress_) {
    groups_->enqueue(*checker_, line_);
  } else {
    groups_->add(*checker_, line_);
    counts.characters_removed += checker_->characters_removed();
    if (!checker_->is_left_out()) {
      ++counts.rows_written;
    } else if (rows_left_out_++ == 0) {
      first_left_out_line_ = line_;
    }
  }
}

[[gnu::noinline]] bool Generator::end_first_pass() {
  diagnostics_.counts().rows_left_out += rows_left_out_;
  if (rows_left_out_ > 0) {
    diagnostics_.warn("GENERATE_ROWS_LEFT_OUT", first_left_out_line_,
                      {"the mapping's conditions left out ", counted(rows_left_out_, "row"), ", from this line on"});
  }
  const std::uint64_t documents = groups_ ? groups_->top().members.front().count : 0;
  diagnostics_.publish("documents", documents);
  if (documents == 0) {
    if (destination_.only != nullptr) fail("GENERATE_NO_ROWS", {}, {"the table has no row to make a document of"});
    return false;
  }
  groups_->verify();
  if (groups_->merged_rows() > 0) {
    diagnostics_.warn("GENERATE_ROWS_MERGED", 0,
                      {counted(groups_->merged_rows(), "row"), " only repeated an earlier one and added nothing"},
                      {Remedy("rowElement", "gives each row an element of its own"),
                       Remedy("documents", "row", "gives each a document")});
  }
  first_counts_ = diagnostics_.counts();
  first_digest_ = digest_;
  has_rows_to_write_ =
      std::ranges::any_of(compiled_->grouping.scopes, [](const auto& scope) { return scope->is_per_row; });
  writer_->start();
  progress_ = DocumentWriter::Progress::need_row;
  if (has_rows_to_write_) {
    digest_ = 0;
    checker_->start_second_pass();
    table_->restart();
  }
  return true;
}

[[gnu::noinline]] Next Generator::finish() {
  if (progress_ != DocumentWriter::Progress::done || digest_ != first_digest_) fail_changed(0);
  diagnostics_.counts() = first_counts_;
  return Next::end;
}

}  // namespace rowtree::mapped
