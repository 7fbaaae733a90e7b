#include "service/import/input_sink.hpp"

#include <fmt/format.h>

namespace rundown {
namespace {

constexpr std::size_t most_held = 100;

}  // namespace

void InputSink::fact(Fact fact) {
  own();
  said_anything_ = true;
  if (const auto* job = std::get_if<JobFact>(&fact)) logs_.remember(*job);
  ledger_.add_fact(std::move(fact));
}

void InputSink::problem(Problem problem) {
  said_anything_ = true;
  if (claim_ == Claim::probable && problem.kind != Problem::Kind::not_found) own();
  if (claim_ == Claim::named) return ledger_.add_problem(name_, std::move(problem));
  if (held_problems_.size() < most_held) held_problems_.push_back(std::move(problem));
}

void InputSink::remark(std::string remark) {
  said_anything_ = true;
  if (claim_ == Claim::named) return ledger_.add_remark(std::move(remark));
  if (held_remarks_.size() < most_held) held_remarks_.push_back(std::move(remark));
}

bool InputSink::finish() {
  if (!held_problems_.empty()) {
    ledger_.pass_over(name_, "no CI results, or no job to attach them to");
    return false;
  }
  if (!said_anything_ && claim_ == Claim::named) {
    ledger_.add_remark(fmt::format("{} holds no records.", name_.empty() ? "The input" : name_));
  }
  own();
  return true;
}

void InputSink::own() {
  claim_ = Claim::named;
  for (auto& problem : std::exchange(held_problems_, {})) ledger_.add_problem(name_, std::move(problem));
  for (auto& remark : std::exchange(held_remarks_, {})) ledger_.add_remark(std::move(remark));
}

}  // namespace rundown
