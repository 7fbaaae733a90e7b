#include "ingest/stream/document.hpp"

#include <algorithm>
#include <utility>

#include "ingest/json/tree.hpp"
#include "ingest/stream/document_reader.hpp"
#include "ingest/stream/filling_sink.hpp"

namespace rundown::stream {
namespace {

struct CollectingSink final : Sink {
  Document document;

  void fact(Fact fact) override { document.facts.push_back(std::move(fact)); }
  void problem(Problem problem) override { document.problems.push_back(std::move(problem)); }
  void remark(std::string remark) override {
    constexpr std::size_t most_remarks = 100;
    auto& remarks = document.remarks;
    if (remarks.size() < most_remarks && !std::ranges::contains(remarks, remark)) remarks.push_back(std::move(remark));
  }
};

}  // namespace

Result<Document> read_document(std::string_view json, const Context& context) {
  const auto tree = json::Tree::parse(json, context.limits);
  if (!tree) return std::unexpected(tree.error());

  CollectingSink collected;
  FillingSink filled(context, collected);
  DocumentReader reader(context, filled);
  if (auto read = reader.read(tree->root(), {}); !read) return invalid(std::move(read.error().message));
  reader.finish();
  collected.document.total_count = tree->root()["total_count"].integer();
  return std::move(collected.document);
}

}  // namespace rundown::stream
