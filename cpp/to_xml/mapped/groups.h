// The instances of every scope but the rows' own: made and totalled in the first pass, found again in the second.
#pragma once

#include <memory>
#include <vector>

#include "base/budget.h"
#include "base/decimal.h"
#include "to_xml/mapped/row_checker.h"

namespace rowtree::mapped {

struct Instance {
  /// The instances of one of its child scopes.
  struct Members {
    std::uint64_t count = 0;
    /// In the order first seen. None for a scope with an instance per row.
    Instance* first = nullptr;
    Instance* last = nullptr;
    /// For a scope that is a `queue`: how many rows will pass through it, and those that wait, each as its scope's id
    /// and a record.
    std::uint64_t rows = 0;
    Buffer waiting;
  };

  const Scope* scope = nullptr;
  Instance* next = nullptr;
  /// Its place in `Groups::instances_`.
  std::uint32_t number = 0;
  /// Where its `Contents` lies among the records.
  std::uint32_t record = 0;
  /// Of its first row.
  std::uint64_t line = 0;
  /// By `Tally::place` and by `Scope::place`.
  std::vector<DecimalSum> totals;
  std::vector<Members> members;
};

class Groups {
 public:
  Groups(const CompiledMapping& mapping, ItemReader& items, Budget& budget);

  /// First pass. Fails if the row disagrees with its groups, or is one too many for them.
  void add(const RowChecker& row, std::uint64_t line);
  /// After the first pass: what depends on all of an instance's rows.
  void verify();

  /// Second pass: puts the row's own instances in the queues of their parents.
  void enqueue(const RowChecker& row, std::uint64_t line);
  /// Empties a queue whose rows are written.
  void release(Instance::Members& queue);
  /// Fails if the rows that still wait are too many.
  void check_waiting(std::uint64_t line);

  [[nodiscard]] Instance& top() const { return *instances_.front(); }
  [[nodiscard]] const char* record_of(const Instance& instance) const { return records_.data() + instance.record; }
  /// A total as its item takes it. Fails if the item refuses it.
  PaddedView read_total(const Slot& slot, const Instance& keeper);
  PaddedView read_index(const Slot& slot, std::uint64_t position, std::uint64_t line = 0);
  /// Rows that gave nothing but what an earlier row had, and went into no total.
  [[nodiscard]] std::uint64_t merged_rows() const { return merged_rows_; }

 private:
  /// A scope's instance for the current row, and the key that found it.
  struct Cursor {
    Instance* instance = nullptr;
    Buffer key;
  };

  /// Null if the instance is new. Leaves its full key in `key_`.
  Instance* find(const Scope& scope, const RowChecker& row);
  void append_key(Buffer& out, const Scope& scope, const RowChecker& row, bool is_comparable) const;
  Instance& create(const Scope& scope, const Contents& contents, std::uint64_t line);
  void merge(Instance& instance, const Contents& contents, std::uint64_t line);
  void count_member(const Scope& scope, std::uint64_t line);
  void add_totals(Instance& instance, const RowChecker& row);
  void check_indexes(std::uint64_t line);
  void check_ids(const Contents& contents, std::uint64_t line);
  PaddedView read_computed(const Slot& slot, std::string_view text, std::uint64_t line);
  void charge(std::size_t bytes, std::uint64_t line);

  const CompiledMapping* mapping_;
  const Grouping* grouping_;
  ItemReader* items_;
  Lease groups_lease_;
  Lease waiting_lease_;

  std::vector<std::unique_ptr<Instance>> instances_;
  /// Numbers them alike.
  NameTable keys_;
  Buffer records_;
  /// By scope id.
  std::vector<Cursor> cursors_;
  /// By element id: the current row is the first to write this instance of it.
  std::vector<std::uint8_t> is_new_;
  std::vector<Reading> readings_;
  Contents stored_;
  Buffer key_;
  Buffer spelt_key_;

  std::vector<const Slot*> index_slots_;
  std::vector<const Slot*> id_slots_;
  /// From a document's number and an xs:ID value to the line that has it.
  NameMap lines_by_id_;

  std::size_t group_bytes_ = 0;
  std::size_t waiting_bytes_ = 0;
  std::uint64_t merged_rows_ = 0;
};

[[noreturn]] void fail_changed(std::uint64_t line);

}  // namespace rowtree::mapped
