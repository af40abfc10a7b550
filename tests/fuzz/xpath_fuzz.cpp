// The input is an expression, which is parsed and then evaluated on every node of a small document. Caching the parts
// that several nodes share must change no result.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "base/input.h"
#include "base/utf8.h"
#include "support/run_job.h"
#include "xpath/casts.h"
#include "xpath/evaluator.h"
#include "xpath/parser.h"

namespace {

using namespace rowtree;

constexpr std::string_view kDocument =
    R"(<r xmlns:p="urn:p" n="3"><a n="1" d="2027-01-31"><b>1.10</b><!--c--><b>x</b></a>y<a p:n="2"><b/></a></r>)";

std::string results_of(std::string_view source, bool is_compatible, bool is_cached) {
  testing::AsciiHost host;
  Budget budget(std::size_t{16} << 20);
  xpath::Program program;
  xpath::Scope scope{.program = &program, .is_compatible = is_compatible};
  xpath::Expr* parsed = xpath::parse(source, scope);
  const xpath::Expr* expression = is_cached ? scope.builder().finish(parsed) : parsed;

  xpath::Tree tree({.has_namespaces = program.needs_namespaces});
  Input input(kDocument);
  xml::Reader reader(input, {.comments = true});
  for (xml::Event event = reader.next(); event != xml::Event::done; event = reader.next()) tree.take(reader, event);
  tree.finish();

  xpath::Evaluator evaluator(program, host, budget);
  evaluator.begin(tree);
  evaluator.work.allow(200'000);
  std::string results;
  for (xpath::NodeId node = 0; node < tree.size(); ++node) {
    evaluator.enter(scope.slots, xpath::Focus::on(xpath::Item::of_node(tree, node)));
    // A path that is only tested ends at its first node, and so may not reach a step that fails.
    try {
      for (const xpath::Item& item : evaluator.evaluate(*expression)) {
        results += item.is_node() ? concat({item.node()}) : xpath::describe(item);
      }
    } catch (const xpath::Failure&) {
      return {};
    }
    results += '\n';
  }
  return results;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Buffer bytes(std::string_view(reinterpret_cast<const char*>(data), size));
  const std::string_view source = bytes.view().substr(0, utf8::valid_length(bytes.view()));
  try {
    for (const bool is_compatible : {false, true}) {
      const std::string plain = results_of(source, is_compatible, false);
      const std::string cached = results_of(source, is_compatible, true);
      if (!plain.empty() && !cached.empty() && plain != cached) std::abort();
    }
  } catch (const Error& error) {
    const std::string_view code = error.code;
    if (!code.starts_with("RULES_") && !code.starts_with("LIMIT_")) std::abort();
  }
  return 0;
}
