#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "service/import/import.hpp"

namespace rundown {

/// Commits an import's facts in batches, and keeps its result in bounded memory.
class Ledger {
 public:
  explicit Ledger(intake::Intake& intake) : intake_(intake) {}

  void add_fact(Fact fact);

  /// Counts a log, which commits by itself.
  void add_log(const intake::Tally& tally);

  void add_problem(const std::string& input, Problem problem);
  void add_remark(std::string remark);

  /// One remark names the first few that share a `reason`.
  void pass_over(const std::string& name, const std::string& reason);

  void commit();

  [[nodiscard]] std::int64_t records() const { return result_.records; }
  [[nodiscard]] ImportResult finish();

 private:
  struct PassedOver {
    std::string reason;
    std::vector<std::string> first_names;
    std::size_t count = 0;
  };

  void count(const intake::Tally& tally);

  intake::Intake& intake_;
  std::vector<Fact> batch_;
  std::size_t batch_records_ = 0;
  std::vector<PassedOver> passed_over_;
  std::size_t problems_left_out_ = 0;
  ImportResult result_;
};

}  // namespace rundown
