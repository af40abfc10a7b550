// The instances of every scope but the rows' own: made and totalled in the first pass, found again in the second.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "base/budget.h"
#include "to_xml/mapped/run/row_checker.h"
#include "to_xml/mapped/run/split_groups.h"

namespace rowtree::mapped {

class Groups {
 public:
  Groups(const CompiledMapping& mapping, ComputedValues& computed, Budget& budget);

  /// First pass. Fails if the row disagrees with its groups, or is one too many for them.
  void add(const RowChecker& row, std::uint64_t line, Diagnostics diagnostics);
  /// After the first pass: computes and checks what depends on all of an instance's rows. A document is passed over if
  /// it `is_rejected`, or if `on_fault` returns. Both get its id, and the latter also the table at fault.
  void complete(const std::function<bool(std::string_view)>& is_rejected,
                const std::function<void(std::string_view, Error&, std::size_t)>& on_fault);
  /// Takes documents out of those that are written. Those that are rows themselves are not held, only counted.
  void drop_documents(const std::function<bool(std::string_view)>& is_rejected, std::uint64_t row_documents);

  /// Second pass: puts the row's own instances in the queues of their parents.
  void enqueue(const RowChecker& row, std::uint64_t line);
  /// Empties a queue whose rows are written.
  void release(Instance::Members& queue);
  /// Fails if the rows that still wait are too many.
  void check_waiting(std::uint64_t line);

  [[nodiscard]] Instance& top() const { return *instances_.front(); }
  [[nodiscard]] const char* record_of(const Instance& instance) const { return records_.data() + instance.record; }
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
  void add_totals(Instance& instance, const RowChecker& row, std::uint64_t line, Diagnostics diagnostics);
  void report_repeat(const Slot& sum, std::uint64_t line, Diagnostics diagnostics);
  void add_to(DecimalSum& total, const Decimal& amount, std::uint64_t line);
  void check_indexes(std::uint64_t line);
  void compute(const Slot& slot, Instance& instance);
  void check_occurrences_in(const Instance& instance);
  [[nodiscard]] std::string_view id_of(const Instance& document);
  void charge(std::size_t bytes, std::uint64_t line);

  const CompiledMapping* mapping_;
  const Grouping* grouping_;
  ComputedValues* computed_;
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
  std::vector<std::uint64_t> counts_;
  SplitGroups split_groups_;
  Contents stored_;
  Buffer key_;
  Buffer spelt_key_;

  std::vector<const Slot*> index_slots_;
  /// Those that have had their message.
  std::vector<const Slot*> repeating_sums_;

  std::size_t group_bytes_ = 0;
  std::size_t waiting_bytes_ = 0;
  std::uint64_t merged_rows_ = 0;
};

}  // namespace rowtree::mapped
