#pragma once

#include <string>
#include <utility>
#include <vector>

#include "ingest/model/sink.hpp"

namespace rundown {

/// Keeps all that a reader finds.
struct Findings final : Sink {
  std::vector<Fact> facts;
  std::vector<std::string> problems;
  std::vector<std::string> remarks;

  void fact(Fact fact) override { facts.push_back(std::move(fact)); }
  void problem(Problem problem) override { problems.push_back(problem.text()); }
  void remark(std::string remark) override { remarks.push_back(std::move(remark)); }

  template <typename Kind>
  [[nodiscard]] std::vector<Kind> all() const {
    std::vector<Kind> found;
    for (const auto& fact : facts) {
      if (const auto* wanted = std::get_if<Kind>(&fact)) found.push_back(*wanted);
    }
    return found;
  }
};

}  // namespace rundown
