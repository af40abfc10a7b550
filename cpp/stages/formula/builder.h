// Makes typed terms of what the parser finds: it resolves names, and puts in the conversions.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "stages/formula/formula.h"
#include "stages/formula/term.h"

namespace rowtree::formula {

using Terms = std::vector<Term*>;

/// A formula that is ready to run.
struct Tree {
  Evaluation evaluation;
  std::vector<std::unique_ptr<Term>> terms;
  std::vector<Reference> references;
  /// One for each reference.
  Terms inputs;
  /// It divides, or reads a column that does: so its last digits may be inexact anyway.
  bool may_round = false;
};

class Builder {
 public:
  Builder(const Source& source, std::span<const table::Field> fields, Tree& tree)
      : source_(source), fields_(fields), tree_(&tree) {}

  /// Where the terms that come next begin, and where a mistake is reported.
  void at(std::size_t offset) { offset_ = offset; }
  [[noreturn]] void mistake(Pieces cause, const char* code = "FORMULA_INVALID", Remedies remedies = {}) const;

  Term* text(std::string_view text);
  /// `canonical` is how `type` is written.
  Term* constant(Type type, std::string_view canonical);
  Term* column(std::string_view heading, Reference::Kind kind = Reference::Kind::column);
  /// `sign` is one of `+-*/&`.
  Term* binary(char sign, Term* left, Term* right);
  Term* comparison(int orders, Term* left, Term* right);
  Term* negated(Term* operand);
  /// In functions.cpp. `name` is in lower case.
  Term* call(std::string_view name, std::string_view written, Terms arguments);

  /// Evaluates what is the same for every row. Fails if every row would be invalid.
  Term* finish(Term* root);

 private:
  Term* make(Run run, Type type, Terms operands, int variant = 0);
  Term* input(Reference reference);
  Term* convert(Term* term, Type type);
  /// Gives the alternatives of `choice` one type, and `choice` too.
  Term* unify(Term* choice);
  void merge_spellings(Term& term, std::span<Term* const> sources);
  void guess_type(Term& term, std::string_view example);
  /// Lets quoted text or a param be read as the column that it is compared with writes its values.
  void spell_like(Term& literal, const Term& other, int orders);
  bool fold(Term& term, Fault& fault);

  Term* param(const Term& name);
  Term* switch_of(Terms arguments);

  Source source_;
  std::span<const table::Field> fields_;
  Tree* tree_;
  std::size_t offset_ = 0;
};

/// In parser.cpp.
Term* parse(std::string_view text, Builder& builder);

}  // namespace rowtree::formula
