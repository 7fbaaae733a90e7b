#include "service/sync/periods.hpp"

#include <gtest/gtest.h>

namespace rundown::sync {
namespace {

/// From the start of one day to the end of another.
Period days(int first, int last) {
  return {Time{std::chrono::days{first}}, Time{std::chrono::days{last + 1}} - Seconds{1}};
}

TEST(Periods, PlansWhatIsNewWhatMayBeRerunAndWhatIsOlder) {
  const Time lookback = days(0, 69).until;
  const struct {
    std::string_view why;
    std::optional<Period> listed;
    Period wanted;
    ListPlan expected;
  } cases[] = {
      {"the first sync", std::nullopt, days(0, 99), {.older = days(0, 99)}},
      {"a later one", days(0, 99), days(0, 200), {.again = Period{lookback, days(0, 200).until}}},
      {"after a kill", days(90, 99), days(0, 99), {.again = days(90, 99), .older = days(0, 89)}},
      {"a late --since", days(0, 99), days(95, 120), {.again = days(95, 120)}},
      {"a --since past all that is listed", days(0, 99), days(150, 200), {.older = days(150, 200)}},
  };
  for (const auto& [why, listed, wanted, expected] : cases) EXPECT_EQ(plan_listing(listed, wanted), expected) << why;
}

TEST(Periods, NeverJoinAcrossAGap) {
  EXPECT_EQ(joined(days(10, 19), days(0, 9)), days(0, 19));
  EXPECT_EQ(joined(days(0, 8), days(10, 19)), days(10, 19));
  EXPECT_EQ(joined(days(10, 19), days(0, 8)), days(10, 19));
}

TEST(Periods, AreCutAtFixedPointsWithoutOverlap) {
  EXPECT_EQ(tile_of(days(16, 31).from), days(16, 31));
  EXPECT_EQ(tile_of(days(16, 31).until), days(16, 31));
  EXPECT_EQ(halves(days(16, 31)), std::pair(days(16, 23), days(24, 31)));
}

}  // namespace
}  // namespace rundown::sync
