// A recursive descent that follows the specification's grammar (XPath 2.0, appendix A).
#include "xpath/parser.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "base/error.h"
#include "base/qualified_name.h"
#include "base/text.h"
#include "xpath/casts.h"
#include "xpath/functions/function.h"
#include "xpath/scanner.h"

namespace rowtree::xpath {
namespace {

constexpr std::string_view kFunctionNamespace = "http://www.w3.org/2005/xpath-functions";
/// In the order of `Axis`.
constexpr std::string_view kAxes =
    "child attribute namespace self descendant descendant-or-self following-sibling following parent ancestor "
    "ancestor-or-self preceding-sibling preceding";
constexpr std::string_view kKindTests =
    "node text comment element attribute document-node processing-instruction schema-element schema-attribute";
constexpr std::uint32_t kMostBrackets = 100;

enum Level : std::uint8_t { kOr, kAnd, kComparison, kRange, kSum, kProduct, kUnion, kIntersection, kOperand };

struct Operator {
  std::string_view token;
  Level level;
  Op op;
  Comparison comparison = Comparison::equal;
  Arithmetic arithmetic = Arithmetic::add;
};

/// A symbol comes before any that is its beginning.
constexpr auto kOperators = std::to_array<Operator>({
    {"or", kOr, Op::any_true},
    {"and", kAnd, Op::all_true},
    {"=", kComparison, Op::general_comparison, Comparison::equal},
    {"!=", kComparison, Op::general_comparison, Comparison::unequal},
    {"<<", kComparison, Op::node_comparison, Comparison::less},
    {">>", kComparison, Op::node_comparison, Comparison::greater},
    {"<=", kComparison, Op::general_comparison, Comparison::less_or_equal},
    {">=", kComparison, Op::general_comparison, Comparison::greater_or_equal},
    {"<", kComparison, Op::general_comparison, Comparison::less},
    {">", kComparison, Op::general_comparison, Comparison::greater},
    {"is", kComparison, Op::node_comparison, Comparison::equal},
    {"eq", kComparison, Op::value_comparison, Comparison::equal},
    {"ne", kComparison, Op::value_comparison, Comparison::unequal},
    {"lt", kComparison, Op::value_comparison, Comparison::less},
    {"le", kComparison, Op::value_comparison, Comparison::less_or_equal},
    {"gt", kComparison, Op::value_comparison, Comparison::greater},
    {"ge", kComparison, Op::value_comparison, Comparison::greater_or_equal},
    {"to", kRange, Op::range},
    {"+", kSum, Op::arithmetic, {}, Arithmetic::add},
    {"-", kSum, Op::arithmetic, {}, Arithmetic::subtract},
    {"*", kProduct, Op::arithmetic, {}, Arithmetic::multiply},
    {"div", kProduct, Op::arithmetic, {}, Arithmetic::divide},
    {"idiv", kProduct, Op::arithmetic, {}, Arithmetic::divide_whole},
    {"mod", kProduct, Op::arithmetic, {}, Arithmetic::remainder},
    {"|", kUnion, Op::unite},
    {"union", kUnion, Op::unite},
    {"intersect", kIntersection, Op::intersect},
    {"except", kIntersection, Op::except},
});

class Parser {
 public:
  Parser(std::string_view source, Scope& scope)
      : in_(source), scope_(scope), program_(*scope.program), build_(scope.builder()) {}

  Expr* expression() {
    std::vector<Expr*> parts{single()};
    while (in_.take(",")) parts.push_back(single());
    return parts.size() == 1 ? parts[0] : build_.make({.op = Op::sequence}, parts);
  }

  SequenceType sequence_type() {
    SequenceType type{.may_be_empty = false, .may_be_many = false};
    const std::string_view name = in_.peek_name();
    if (!in_.follows(name, "(")) {
      type.item = atomic_type(in_.take_name());
    } else if (name == "item" || name == "empty-sequence") {
      in_.skip(name.size());
      in_.expect("(");
      in_.expect(")");
      if (name != "item") return {.must_be_empty = true};
    } else {
      type.item.type = Type::node;
      type.test = kind_test();
    }
    if (in_.take("*"))
      type.may_be_empty = type.may_be_many = true;
    else if (in_.take("?"))
      type.may_be_empty = true;
    else if (in_.take("+"))
      type.may_be_many = true;
    return type;
  }

  void expect_end() {
    if (in_.rest().empty()) return;
    refuse_later_syntax();
    in_.refuse({"an operator is missing"});
  }

 private:
  [[noreturn]] void unsupported(Pieces what) const {
    in_.refuse({concat(what), " is not supported"}, "RULES_UNSUPPORTED");
  }

  void refuse_later_syntax() const {
    const std::string_view rest = in_.rest();
    if (rest.starts_with("||") || rest.starts_with("=>") || (rest.starts_with('!') && !rest.starts_with("!=")) ||
        rest.starts_with('{')) {
      unsupported({"this syntax of XPath 3"});
    }
  }

  Expr* single() {
    if (++depth_ > kMostBrackets) {
      in_.refuse({"an expression is nested more than ", kMostBrackets, " levels deep"}, "LIMIT_RULES");
    }
    Expr* result = nullptr;
    const std::string_view name = in_.peek_name();
    if (name == "if" && in_.follows(name, "(")) {
      result = condition();
    } else if (const int kind = in_.follows(name, "$") ? index_of_word("for some every let", name) : -1; kind < 0) {
      result = binary(kOr);
    } else if (name == "let") {
      unsupported({"let, which belongs to XPath 3,"});
    } else {
      in_.skip(name.size());
      result = bindings(std::array{Op::for_each, Op::some, Op::every}[static_cast<std::size_t>(kind)]);
    }
    --depth_;
    return result;
  }

  Expr* condition() {
    in_.expect("if");
    in_.expect("(");
    Expr* test = expression();
    in_.expect(")");
    in_.expect("then");
    Expr* if_so = single();
    in_.expect("else");
    return build_.make({.op = Op::condition}, {test, if_so, single()});
  }

  Expr* bindings(Op op) {
    std::vector<std::pair<std::uint32_t, Expr*>> sources;
    do {
      in_.expect("$");
      const std::string_view name = in_.take_name();
      in_.expect("in");
      Expr* source = single();
      sources.emplace_back(scope_.declare(name), source);
    } while (in_.take(","));
    in_.expect(op == Op::for_each ? "return" : "satisfies");
    Expr* body = single();
    for (const auto& [slot, source] : std::views::reverse(sources)) {
      body = build_.make({.op = op, .slot = slot}, {source, body});
      scope_.locals.pop_back();
    }
    return body;
  }

  const Operator* take_operator(Level least) {
    refuse_later_syntax();
    const char first = in_.rest().empty() ? ')' : in_.rest()[0];
    if (first == ')' || first == ']' || first == ',') return nullptr;
    for (const Operator& candidate : kOperators) {
      if (candidate.level < least || candidate.token[0] != first) continue;
      if (is_letter(first) ? in_.take_keyword(candidate.token) : in_.take(candidate.token)) return &candidate;
    }
    return nullptr;
  }

  Expr* binary(Level least) {
    Expr* left = typed();
    for (const Operator* found = take_operator(least); found != nullptr;) {
      const Operator& current = *found;
      // A long list of alternatives stays flat.
      const bool takes_many = current.op == Op::any_true || current.op == Op::all_true || current.op == Op::unite;
      std::vector<Expr*> operands{left};
      do {
        operands.push_back(binary(static_cast<Level>(current.level + 1)));
        found = take_operator(least);
      } while (takes_many && found != nullptr && found->op == current.op);
      if (found != nullptr && found->level == current.level &&
          (current.level == kComparison || current.level == kRange)) {
        in_.refuse({"two comparisons or ranges in a row need brackets"});
      }
      left =
          build_.make({.op = current.op, .arithmetic = current.arithmetic, .comparison = current.comparison}, operands);
    }
    return left;
  }

  Expr* typed() {
    Expr* operand = with_signs();
    for (const Op op : {Op::cast, Op::castable}) {
      if (!in_.take_keyword(op == Op::cast ? "cast" : "castable")) continue;
      in_.expect("as");
      const AtomicType target = atomic_type(in_.take_name());
      operand = conversion(op, operand, target, in_.take("?"));
    }
    for (const Op op : {Op::treat, Op::instance_of}) {
      if (!in_.take_keyword(op == Op::treat ? "treat" : "instance")) continue;
      in_.expect(op == Op::treat ? "as" : "of");
      operand = build_.make({.op = op, .type = sequence_type()}, {operand});
    }
    return operand;
  }

  Expr* conversion(Op op, Expr* operand, AtomicType target, bool may_be_empty) {
    if (target.type == Type::any_atomic || target.type == Type::numeric)
      in_.refuse({"nothing can be cast to ", name_of(target)});
    // Only here are the prefixes known.
    if (target.type == Type::qname && operand->op == Op::literal && operand->value.type == Type::string) {
      const std::string_view name = operand->value.text();
      if (xml::is_qname(name))
        operand = build_.literal(make_qname(uri_in(name, scope_.default_namespace), name, program_.arena));
    }
    return build_.make({.op = op, .type = {.item = target, .may_be_empty = may_be_empty}}, {operand});
  }

  Expr* with_signs() {
    bool has_sign = false;
    bool is_negative = false;
    for (; in_.rest().starts_with('-') || in_.rest().starts_with('+'); in_.skip(1)) {
      has_sign = true;
      is_negative ^= in_.rest()[0] == '-';
    }
    Expr* operand = path();
    return has_sign ? build_.make({.op = is_negative ? Op::minus : Op::plus}, {operand}) : operand;
  }

  Expr* path() {
    const bool is_absolute = in_.rest().starts_with('/');
    Expr* left = is_absolute ? build_.make({.op = Op::root}) : step();
    for (bool is_first = is_absolute;; is_first = false) {
      if (in_.take("//")) {
        left = build_.path_below(left, step());
      } else if (!in_.take("/") || (is_first && !begins_step())) {
        return left;
      } else {
        left = build_.path(left, step());
      }
    }
  }

  [[nodiscard]] bool begins_step() const {
    if (in_.rest().empty()) return false;
    const char first = in_.rest()[0];
    return std::string_view("@.$('\"").contains(first) || is_digit(first) || !in_.peek_name().empty();
  }

  Expr* step() {
    if (in_.take("..")) return build_.step(Axis::parent, {}, predicates());
    if (in_.take("@")) return axis_step(Axis::attribute);
    const std::string_view name = in_.peek_name();
    if (!name.empty() && in_.follows(name, "::")) {
      const int axis = index_of_word(kAxes, name);
      if (axis < 0) in_.refuse({"there is no axis named ", name});
      in_.skip(name.size());
      in_.expect("::");
      return axis_step(static_cast<Axis>(axis));
    }
    if (!name.empty() && !in_.follows(name, "(")) return axis_step(Axis::child);
    if (!name.empty() && has_word(kKindTests, name))
      return axis_step(name == "attribute" ? Axis::attribute : Axis::child);
    Expr* base = name.empty() ? primary() : call();
    std::vector<Expr*> operands = predicates();
    if (operands.empty()) return base;
    operands.insert(operands.begin(), base);
    return build_.make({.op = Op::filter}, operands);
  }

  Expr* axis_step(Axis axis) {
    program_.needs_namespaces |= axis == Axis::namespace_binding;
    const Kind principal = axis == Axis::attribute           ? Kind::attribute
                           : axis == Axis::namespace_binding ? Kind::namespace_binding
                                                             : Kind::element;
    const NodeTest test = in_.follows(in_.peek_name(), "(") ? kind_test() : name_test(principal);
    return build_.step(axis, test, predicates());
  }

  std::vector<Expr*> predicates() {
    std::vector<Expr*> found;
    while (in_.take("[")) {
      found.push_back(expression());
      in_.expect("]");
    }
    return found;
  }

  NodeTest name_test(Kind kind) {
    const std::string_view name = in_.peek_name();
    if (name.empty()) in_.refuse({"a name is missing"});
    NameTest test{.kind = kind};
    if (!name.starts_with('*')) test.uri = uri_in(name, kind == Kind::element ? scope_.default_namespace : "");
    if (!name.ends_with('*')) test.local = local_of(name);
    in_.skip(name.size());
    if (!test.uri && !test.local) return {kind};
    const auto [entry, is_new] = program_.name_tests.try_emplace(
        concat({test.local.value_or("*"), " ", std::to_underlying(kind), test.uri ? " " : "*", test.uri.value_or("")}));
    if (is_new) {
      if (test.uri) test.uri = program_.arena.keep(*test.uri);
      if (test.local) test.local = program_.arena.keep(*test.local);
      test.number = static_cast<std::uint32_t>(program_.name_tests.size() - 1);
      entry->second = &(program_.arena.make<NameTest>(1)[0] = test);
    }
    return {kind, entry->second};
  }

  NodeTest kind_test() {
    const std::string_view name = in_.take_name();
    if (!has_word(kKindTests, name)) in_.refuse({name, "() is not a node test"});
    if (name.starts_with("schema-") || name == "processing-instruction") unsupported({name, "()"});
    in_.expect("(");
    NodeTest test;
    if (name == "element" || name == "attribute") {
      test.kind = name == "element" ? Kind::element : Kind::attribute;
      if (!in_.rest().starts_with(')')) test = name_test(*test.kind);
      if (in_.rest().starts_with(',')) unsupported({"a type in ", name, "()"});
    } else if (name == "document-node") {
      test.kind = Kind::document;
      if (!in_.peek_name().empty()) unsupported({"a test in document-node()"});
    } else if (name != "node") {
      test.kind = name == "text" ? Kind::text : Kind::comment;
    }
    in_.expect(")");
    return test;
  }

  Expr* primary() {
    const std::string_view rest = in_.rest();
    if (in_.take("$")) return variable();
    if (in_.take("(")) {
      Expr* inner = in_.rest().starts_with(')') ? build_.make({.op = Op::sequence}) : expression();
      in_.expect(")");
      return inner;
    }
    if (rest.starts_with('"') || rest.starts_with('\'')) return build_.text(in_.take_string());
    const std::size_t first_digit = rest.starts_with('.') ? 1 : 0;
    if (rest.size() > first_digit && is_digit(rest[first_digit])) {
      const std::string_view digits = in_.take_number();
      const bool has_exponent = digits.contains('e') || digits.contains('E');
      const Type type = has_exponent ? Type::float64 : digits.contains('.') ? Type::decimal : Type::integer;
      return build_.literal(cast(Item::of_text(digits), {type}, program_.arena));
    }
    if (!in_.take(".")) in_.refuse({"a value or a path is missing"});
    return build_.make({.op = Op::context_item});
  }

  Expr* variable() {
    const std::string_view name = in_.take_name();
    const std::string key = scope_.variable_key(name);
    for (const auto& [own_key, slot] : std::views::reverse(scope_.locals)) {
      if (own_key == key) return build_.make({.op = Op::local, .slot = slot});
    }
    const Definition* global = scope_.find(key);
    if (global == nullptr) in_.refuse({"the variable $", name, " is not declared"});
    return build_.make({.op = Op::global, .definition = global});
  }

  Expr* call() {
    const std::string_view name = in_.take_name();
    in_.expect("(");
    std::vector<Expr*> arguments;
    if (!in_.take(")")) {
      do arguments.push_back(single());
      while (in_.take(","));
      in_.expect(")");
    }
    const std::string_view uri = uri_in(name, kFunctionNamespace);
    if (uri == kFunctionNamespace) return built_in(local_of(name), arguments);
    if (uri == xsd::kSchemaNamespace) {
      check_arity(name, arguments.size(), 1, 1);
      return conversion(Op::cast, arguments[0], atomic_type(name), true);
    }
    const Definition* function = scope_.find(scope_.function_key(name, arguments.size()));
    if (function == nullptr) {
      in_.refuse({"no function ", name, "() with ", counted(arguments.size(), "argument"), " is declared"});
    }
    return build_.make({.op = Op::user_call, .definition = function}, arguments);
  }

  void check_arity(std::string_view name, std::size_t given, std::size_t least, std::size_t most) const {
    if (given < least || given > most) in_.refuse({name, "() cannot take ", counted(given, "argument")});
  }

  Expr* built_in(std::string_view name, std::vector<Expr*>& arguments) {
    if (Expr* special = as_operator(name, arguments)) return special;
    const Function* function = find_function(program_, name);
    if (function == nullptr) unsupported({"the function ", name, "()"});
    if (function->implied != Implied::nothing && arguments.size() + 1 == function->least) {
      Expr* context = build_.make({.op = Op::context_item});
      arguments.push_back(function->implied == Implied::context_text ? build_.call("string", {context}) : context);
    }
    check_arity(name, arguments.size(), function->least, name == "concat" ? arguments.size() : function->types.size());
    program_.needs_namespaces |= function->needs_namespaces;
    if (name == "doc" || name == "document") check_location(*arguments[0]);
    if (name == "doc-available") program_.computes_locations = true;
    return build_.make({.op = Op::call, .function = function, .value = Item::of_text(scope_.file)}, arguments);
  }

  /// The functions that need the focus, or need less than their argument's whole value. Null for any other.
  Expr* as_operator(std::string_view name, std::vector<Expr*>& arguments) {
    if (const int place = index_of_word("not boolean exists empty", name); place >= 0) {
      check_arity(name, arguments.size(), 1, 1);
      if (name == "empty") arguments[0] = build_.make({.op = Op::exists}, arguments);
      const Op op = std::array{Op::is_false, Op::is_true, Op::exists, Op::is_false}[static_cast<std::size_t>(place)];
      return build_.make({.op = op}, arguments);
    }
    if (const int place = index_of_word("position last current true false", name); place >= 0) {
      check_arity(name, arguments.size(), 0, 0);
      if (name == "true" || name == "false") return build_.literal(Item::of_boolean(name == "true"));
      return build_.make({.op = std::array{Op::position, Op::last, Op::current}[static_cast<std::size_t>(place)]});
    }
    if (name != "key") return nullptr;
    check_arity(name, arguments.size(), 2, 3);
    const Expr& key_name = *arguments[0];
    if (key_name.op != Op::literal || key_name.value.type != Type::string)
      unsupported({"a key whose name is computed"});
    const Definition* key = scope_.find(Scope::key_key(key_name.value.text()));
    if (key == nullptr) in_.refuse({"no xsl:key is named ", excerpt(key_name.value.text())});
    Expr* top = arguments.size() == 3 ? arguments[2] : build_.make({.op = Op::root});
    return build_.make({.op = Op::key, .definition = key}, {arguments[1], top});
  }

  void check_location(const Expr& location) {
    if (location.op != Op::literal || location.value.type != Type::string) {
      program_.computes_locations = true;
    } else if (!program_.find_document || program_.find_document(scope_.file, location.value.text()) == nullptr) {
      fail("RULES_MISSING_FILE", {}, {"the rules read ", excerpt(location.value.text()), ", which was not given"},
           {Remedy("rules", "takes that file too")});
    }
  }

  [[nodiscard]] std::string_view uri_in(std::string_view name, std::string_view without_prefix) const {
    return name.contains(':') ? scope_.uri_of(prefix_of(name)) : without_prefix;
  }

  [[nodiscard]] AtomicType atomic_type(std::string_view name) const {
    if (uri_in(name, scope_.default_namespace) != xsd::kSchemaNamespace)
      unsupported({"the type ", name, ", which is not built in,"});
    const std::optional<AtomicType> type = find_type(local_of(name));
    if (!type) in_.refuse({name, " is not an atomic type"});
    return *type;
  }

  Scanner in_;
  Scope& scope_;
  Program& program_;
  Builder build_;
  std::uint32_t depth_ = 0;
};

}  // namespace

std::string_view Scope::uri_of(std::string_view prefix) const {
  if (const auto uri = prefixes == nullptr ? std::nullopt : prefixes->uri_of(prefix)) return *uri;
  if (prefix == "xml") return xsd::kXmlNamespace;
  if (prefix == "xs") return xsd::kSchemaNamespace;
  if (prefix == "fn") return kFunctionNamespace;
  fail("RULES_INVALID", {}, {"the prefix ", excerpt(prefix), " is not declared"});
}

std::string Scope::variable_key(std::string_view name) const {
  return concat({local_of(name), " ", name.contains(':') ? uri_of(prefix_of(name)) : ""});
}

std::string Scope::function_key(std::string_view name, std::size_t arity) const {
  return concat({arity, variable_key(name)});
}

Definition* Scope::find(std::string_view key) const {
  for (const Definitions* known : std::views::reverse(definitions)) {
    if (const auto found = known->find(key); found != known->end()) return found->second;
  }
  return nullptr;
}

std::uint32_t Scope::declare(std::string_view name) {
  locals.emplace_back(variable_key(name), slots);
  return slots++;
}

Expr* parse(std::string_view source, Scope& scope) {
  Parser parser(source, scope);
  Expr* expression = parser.expression();
  parser.expect_end();
  return expression;
}

SequenceType parse_type(std::string_view source, Scope& scope) {
  Parser parser(source, scope);
  const SequenceType type = parser.sequence_type();
  parser.expect_end();
  return type;
}

}  // namespace rowtree::xpath
