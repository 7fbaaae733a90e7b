#include <gtest/gtest.h>

#include "service/explain/prices.hpp"
#include "service/explain/statistics.hpp"
#include "tests/service/scenario.hpp"

namespace rundown::testing {
namespace {

std::optional<double> price(const explain::Prices& prices, std::vector<std::string_view> labels) {
  return prices.per_minute(labels);
}

TEST(Prices, TheFirstMatchingLineWins) {
  const auto standard = explain::Prices::standard();
  EXPECT_EQ(price(standard, {"Ubuntu-24.04"}), 0.006);
  EXPECT_EQ(price(standard, {"ubuntu-24.04-arm"}), 0.005);
  EXPECT_EQ(price(standard, {"macos-15", "self-hosted"}), 0);
  EXPECT_EQ(price(standard, {"gpu"}), std::nullopt);
}

TEST(Prices, ReadsATableAsPeopleSaveIt) {
  for (const auto* table : {"gpu,0.5", "Our prices\r\n\r\nlabel;price\r\nGPU;0,5\r\n;\r\n", "\"gpu\",\"0.5\"",
                            "gpu\t$0.50", "# per minute\ngpu = 0.5", "gpu 0.5", "gpu: 0.5", "cpu,1\rgpu,0.5\r",
                            "gpu,0.5,our big one", "gpu,\"0,5\",note"}) {
    const auto prices = explain::Prices::parse(table);
    ASSERT_TRUE(prices) << table;
    EXPECT_EQ(price(*prices, {"gpu"}), 0.5) << table;
  }
  EXPECT_EQ(explain::Prices::parse("gpu,0.5\ncpu,cheap").error().where, "line 2");
  EXPECT_EQ(explain::Prices::parse("gpu,-1\ncpu,1").error().where, "line 1");
  EXPECT_EQ(explain::Prices::parse("label,price\ngpu,n/a\ncpu,1").error().where, "line 2");
  EXPECT_FALSE(explain::Prices::parse("gpu,5x"));
  EXPECT_FALSE(explain::Prices::parse("nothing here"));
}

TEST(Spread, GivesNearestRanksOfShortAndLongDurations) {
  explain::Spread spread;
  EXPECT_EQ(spread.percentile(50), std::nullopt);
  for (int step = 100; step >= 1; --step) spread.add(step * 4s);
  spread.add(std::nullopt);
  EXPECT_EQ(spread.percentile(50), 200s);
  EXPECT_EQ(spread.percentile(95), 380s);
}

TEST(Waste, RoundsEachJobUpAndKeepsWallTimeApart) {
  using enum Outcome;
  const auto run = a_run(1, 'a', cancelled, 0s, 200s);
  auto hosted = a_job(run, 10, "a", cancelled, 100s, 161s);
  hosted.job.labels = {"ubuntu-latest"};
  Scenario given{run, hosted, a_job(run, 11, "b", cancelled, 100s, 110s), a_run(2, 'b', cancelled, 5h, 6h)};
  const auto total = given.ask("waste")["total"];
  EXPECT_EQ(total["wasted_seconds"], 71);
  EXPECT_EQ(total["billed_minutes"], 3);
  EXPECT_EQ(total["cost_usd"], 0.012);
  EXPECT_EQ(total["unpriced_seconds"], 10);
  EXPECT_EQ(total["wall_seconds"], 3600);
}

TEST(Waste, ChargesNoTimeThatMayHaveBeenAWaitOrThatRunsBackwards) {
  const auto run = a_run(1, 'a', Outcome::cancelled, 0s, 1h);
  auto check_run = a_job(run, 10, "a", Outcome::cancelled, 0s, 40min);
  check_run.job.ran.reset();
  check_run.job.state.fidelity = Fidelity::partial;
  Scenario given{check_run, a_job(run, 11, "b", Outcome::success, 5s, 4s)};
  EXPECT_EQ(given.job(10)["run_seconds"], nullptr);
  EXPECT_EQ(given.job(11)["run_seconds"], nullptr);
}

TEST(Workflows, CancelledIsNotFailedAndThePeriodBeforeIsAsLong) {
  using enum Outcome;
  Scenario given{a_run(1, 'a', failure, 30h, 31h), a_run(2, 'b', success, 50h, 50h + 60s),
                 a_run(3, 'c', cancelled, 60h, 65h), a_run(4, 'd', success, 1h, 2h)};
  const auto workflow = given.items("workflows", {{"since", "24h"}}).at(0);
  EXPECT_EQ(workflow["success_rate"], 1.0);
  EXPECT_EQ(workflow["run_seconds"]["p95"], 60);
  EXPECT_EQ(workflow["previous"]["runs"]["total"], 1);
  EXPECT_EQ(workflow["previous"]["success_rate"], 0.0);
}

}  // namespace
}  // namespace rundown::testing
