// A job's one limit on what it holds in memory: `maxBufferedBytes`.
#pragma once

#include <cstddef>
#include <utility>

#include "base/error.h"
#include "base/hints.h"

namespace rowtree {

class Budget {
 public:
  explicit Budget(std::size_t limit) : limit_(limit), left_(limit) {}

 private:
  friend class Lease;

  std::size_t limit_;
  std::size_t left_;
};

/// One component's share of the budget, given back when the lease ends.
class Lease {
 public:
  explicit Lease(Budget& budget) : budget_(&budget) {}
  Lease(Lease&& other) noexcept : budget_(other.budget_), bytes_(std::exchange(other.bytes_, 0)) {}
  Lease& operator=(Lease&&) = delete;
  ~Lease() { budget_->left_ += bytes_; }

  /// Makes the share `bytes` in all. False, with nothing changed, if the budget lacks the room: then call `refuse`.
  [[nodiscard]] bool resize(std::size_t bytes) {
    const std::size_t room = budget_->left_ + bytes_;
    if (bytes > room) return false;
    budget_->left_ = room - bytes;
    bytes_ = bytes;
    return true;
  }
  void release() { budget_->left_ += std::exchange(bytes_, 0); }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  /// `what` is a plural, such as "the unsorted rows". Raising the limit is the first remedy, before `others`.
  [[noreturn]] ROWTREE_COLD void refuse(const Position& position, Pieces what, Remedies others = {}) const {
    Error error =
        make_error("LIMIT_BUFFERED_BYTES", position, {concat(what), " take the job past ", budget_->limit_, " bytes"},
                   {Remedy("maxBufferedBytes", "raises the limit")});
    for (const Remedy& remedy : others) error.remedies.push_back(remedy);
    throw std::move(error);
  }

 private:
  Budget* budget_;
  std::size_t bytes_ = 0;
};

}  // namespace rowtree
