#pragma once

#include <utility>

#include "ingest/model/sink.hpp"
#include "ingest/stream/document.hpp"

namespace rundown::stream {

/// Completes each fact from a Context on its way to another sink, and remarks on what is still unknown.
class FillingSink final : public Sink {
 public:
  /// Both must outlive it.
  FillingSink(const Context& context, Sink& next) : context_(context), next_(next) {}

  void fact(Fact fact) override;
  void problem(Problem problem) override { next_.problem(std::move(problem)); }
  void remark(std::string remark) override { next_.remark(std::move(remark)); }

  [[nodiscard]] bool saw_facts() const { return saw_facts_; }

 private:
  void fill_repository(Repository& repository);
  void fill_commit(Commit& commit) const;

  const Context& context_;
  Sink& next_;
  bool saw_facts_ = false;
};

}  // namespace rundown::stream
