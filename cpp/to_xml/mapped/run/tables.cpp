#include "to_xml/mapped/run/tables.h"

#include <bit>
#include <cstring>

namespace rowtree::mapped {
namespace {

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

Fields fields_of(const table::Reader& reader) {
  const table::RecordType& type = reader.shape().types.front();
  return std::span(type.fields).first(type.imported);
}

}  // namespace

void Tables::add(Table table) {
  auto& list = table.lookup != nullptr ? lookups_ : tables_;
  list.insert(list.begin(), std::move(table));
}

Status Tables::read_headings() {
  Counts& counts = tables_[0].diagnostics.counts();
  if (std::exchange(has_rewound_, false)) counts = lookup_counts_;
  for (; lookups_read_ < lookups_.size(); ++lookups_read_) {
    const Table& table = lookups_[lookups_.size() - 1 - lookups_read_];
    *current_ = table.input;
    for (Status next = table.reader->next(); next != Status::end; next = table.reader->next()) {
      if (next == Status::shape) table.lookup->begin(fields_of(*table.reader));
      if (next == Status::row) table.lookup->hold(table.reader->record());
      if (next != Status::shape && next != Status::row) return next;
    }
    lookup_counts_ = counts;
  }
  while (fields_.size() < tables_.size()) {
    select(fields_.size());
    table::Reader& reader = *tables_[fields_.size()].reader;
    const Status next = reader.next();
    has_rewound_ = next == Status::rewind && fields_.empty();
    if (next != Status::shape) return next;
    fields_.push_back(fields_of(reader));
  }
  select(0);
  return Status::shape;
}

Status Tables::next(std::size_t table) {
  select(table);
  Table& own = tables_[table];
  if (std::exchange(own.must_rewind, false)) {
    own.reader->restart();
    return Status::rewind;
  }
  const Status next = own.reader->next();
  if (next == Status::row || next == Status::dropped) {
    ++own.rows;
    const table::Row& row = *own.reader->record().row;
    for (const PaddedView text : row.text.empty() ? row.cells : std::span(&row.text, 1))
      own.digest = add_to_digest(own.digest, text);
  } else if (next == Status::end) {
    own.has_ended = true;
    if (own.first_digest.value_or(own.digest) != own.digest) fail_changed(0);
    own.first_digest = own.digest;
  }
  return next;
}

void Tables::restart(std::size_t table) {
  Table& own = tables_[table];
  own.must_rewind = true;
  own.has_ended = false;
  own.rows = own.digest = 0;
}

void fail_changed(std::uint64_t line) {
  fail("SOURCE_CHANGED", {.line = line}, {"the table changed between its two readings"});
}

}  // namespace rowtree::mapped
