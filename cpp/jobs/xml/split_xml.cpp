// splitXml: one line of JSON for each element that `nodePath` picks.
#include "from_xml/split/splitter.h"
#include "jobs/job.h"
#include "jobs/xml/from_xml_settings.h"

namespace rowtree {
namespace {

class SplitXml final : public Job {
 public:
  SplitXml(const Value& options, Ports& ports)
      : document_(ports.input, read_document_settings(options, ports, true)),
        splitter_(document_, ports.output,
                  {.node_paths = read_element_paths(options, "nodePath"),
                   .context_paths = read_element_paths(options, "contextPaths"),
                   .identifier = options["elementIdentifier"].text(),
                   .keeps_whitespace = options["keepWhitespace"].boolean(),
                   .ignores_nested = options["ignoreNestedChildNodes"].boolean()},
                  ports.limits, ports.budget, ports.diagnostics()) {}

  Status run() override {
    using enum split::Splitter::Stop;
    const split::Splitter::Stop stop = splitter_.run();
    return stop == done ? Status::end : stop == paused ? Status::paused : Status::need_input;
  }

 private:
  select::Document document_;
  split::Splitter splitter_;
};

const JobKind kKind{"split-xml", make_job<SplitXml>};

}  // namespace
}  // namespace rowtree
