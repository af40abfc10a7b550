#include "xpath/functions/function.h"

#include "base/text.h"
#include "xpath/casts.h"

namespace rowtree::xpath {
namespace {

SequenceType type_of(std::string_view word) {
  const std::string_view name = take_until(word, "?*");
  return {.item = find_type(name).value_or(AtomicType{name == "node" ? Type::node : Type::item}),
          .may_be_empty = !word.empty(),
          .may_be_many = word == "*"};
}

const Function& with_types(Function function, Arena& arena) {
  std::vector<SequenceType> types;
  std::optional<std::size_t> required;
  for (std::string_view rest = function.parameters; !rest.empty();) {
    const std::string_view word = take_word(rest);
    if (word == "|")
      required = types.size();
    else
      types.push_back(type_of(word));
  }
  function.types = arena.copy<SequenceType>(types);
  function.least = required.value_or(types.size());
  return arena.make<Function>(1)[0] = function;
}

}  // namespace

const Function* find_function(Program& program, std::string_view name) {
  if (const auto known = program.functions.find(name); known != program.functions.end()) return known->second;
  for (const auto table : {text_functions(), regex_functions(), number_functions(), sequence_functions(),
                           node_functions(), time_functions()}) {
    for (const Function& function : table) {
      if (function.name == name) return program.functions[std::string(name)] = &with_types(function, program.arena);
    }
  }
  return nullptr;
}

void Call::check_collation(std::size_t place) const {
  if (place < size() && text(place) != kCodepointCollation) {
    raise("FOCH0002", {"the collation ", excerpt(text(place)), " is not supported"});
  }
}

std::string_view Call::text_of(const Item& item) const {
  if (expression.is_compatible && is_floating(item.type)) return arena().keep(floating_text(item, false));
  return xpath::text_of(item, arena());
}

void Call::give_copy(std::string_view text) {
  evaluator.work.spend_on_bytes(text.size());
  give_view(arena().keep(text));
}

void Call::check_length(std::size_t bytes) {
  constexpr std::size_t kMostBytes = std::size_t{256} << 20;
  if (bytes > kMostBytes) fail("LIMIT_RULES", {}, {"a rule makes a text of more than ", kMostBytes, " bytes"});
}

}  // namespace rowtree::xpath
