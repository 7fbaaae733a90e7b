#include <gtest/gtest.h>

#include "tests/service/scenario.hpp"

namespace rundown::testing {
namespace {

using enum Outcome;

RunFact with_event(RunFact fact, std::string event) {
  fact.run.event = std::move(event);
  return fact;
}

TEST(Verdict, FollowsTheNewestRunThatEndedByItself) {
  const auto first = [](Outcome outcome) { return a_run(1, 'a', outcome, 0s, 100s); };
  const auto second = [](Outcome outcome) { return a_run(2, 'a', outcome, 1h, 2h); };
  const auto stopped = first(cancelled);
  const struct {
    std::string_view why;
    std::vector<Fact> facts;
    Json expected;
  } cases[] = {
      {"passed later", {first(failure), second(success)}, "passed"},
      {"a cancellation does not wipe a failure", {first(failure), second(cancelled)}, "failed"},
      {"nor does a cancelled re-run", {first(failure), next_attempt(first(failure), cancelled, 1h, 2h)}, "failed"},
      {"still open", {first(failure), second(running)}, "pending"},
      {"cancelled alone", {stopped}, "unverified"},
      {"passed under another event", {stopped, with_event(second(success), "pull_request")}, "passed"},
      {"a schedule does not decide", {stopped, with_event(second(failure), "schedule")}, "unverified"},
      {"nor is it missing", {with_event(stopped, "dynamic")}, nullptr},
      {"skipped alone", {first(skipped)}, nullptr},
      {"failed before the cancelling",
       {stopped, a_job(stopped, 10, "a", failure, 0s, 40s), a_job(stopped, 11, "b", cancelled, 0s, 90s)},
       "failed"},
      {"failed because of it",
       {stopped, a_job(stopped, 10, "a", failure, 92s, 100s), a_job(stopped, 11, "b", cancelled, 0s, 90s)},
       "unverified"},
      {"a failure that was not run again stands",
       {a_job(stopped, 10, "a", failure, 0s, 40s), a_job(stopped, 11, "b", failure, 0s, 40s),
        a_job(next_attempt(stopped, success, 1h, 2h), 20, "a", success, 1h, 2h)},
       "failed"},
      {"jobs speak for a run of unknown outcome",
       {first(unknown), a_job(stopped, 10, "a", failure, 0s, 40s)},
       "failed"},
      {"jobs stand in for their run", {a_job(stopped, 10, "a", failure, 0s, 40s)}, "failed"},
  };
  for (const auto& [why, facts, expected] : cases) {
    Scenario given;
    given.add(facts);
    EXPECT_EQ(given.commit('a')["verdict"], expected) << why;
  }
}

TEST(Verdict, AJobThatItsRunOutlivedEndsWithItUntilItsOwnEndArrives) {
  const auto run = a_run(1, 'a', cancelled, 0s, 100s);
  Scenario given{a_job(run, 10, "a", running, 5s, 0s), run};
  EXPECT_EQ(given.job(10)["outcome"], "cancelled");
  given.add({a_job(run, 10, "a", success, 5s, 90s)});
  EXPECT_EQ(given.job(10)["outcome"], "success");
}

TEST(Flaky, IsAFailureThatPassedLaterAndCameOfItself) {
  const auto run = a_run(1, 'a', failure, 0s, 120s);
  const auto again = next_attempt(run, success, 1h, 2h);
  Scenario given{run,
                 a_job(run, 10, "test", failure, 0s, 100s),
                 a_job(run, 11, "summary", failure, 105s, 120s),
                 a_job(run, 12, "lint", success, 0s, 30s),
                 again,
                 a_job(again, 20, "test", success, 1h, 1h + 100s),
                 a_job(again, 21, "summary", success, 1h + 105s, 2h),
                 a_job(again, 22, "lint", success, 0s, 30s)};
  const auto flaky = given.items("flaky");
  ASSERT_EQ(flaky.size(), 1);
  EXPECT_EQ(flaky[0]["name"], "test");
  EXPECT_EQ(given.ask("summary")["jobs"]["total"], 3);
  EXPECT_EQ(given.ask("summary", {{"attempts", "all"}})["jobs"]["total"], 5) << "the copy of lint is no execution";
  EXPECT_EQ(given.commit('a')["results"][0]["retried"], true);
}

TEST(Status, SaysSinceWhichCommitABranchIsRed) {
  auto fork = a_run(5, 'e', success, 4h, 5h);
  fork.run.fork = "other/kettle";
  Scenario given{a_run(1, 'a', success, 0h, 1h), a_run(2, 'b', failure, 1h, 2h), a_run(3, 'c', cancelled, 2h, 150min),
                 a_run(4, 'd', failure, 3h, 4h), fork};
  const auto red = given.items("status")[0]["red"].at(0);
  EXPECT_EQ(red["since_commit"], commit_of('b').sha);
  EXPECT_EQ(red["failures"], 2);
  given.add({a_run(6, 'f', success, 6h, 7h)});
  EXPECT_EQ(given.items("status")[0]["state"], "green");
}

}  // namespace
}  // namespace rundown::testing
