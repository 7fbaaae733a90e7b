#include "service/sync/periods.hpp"

#include <algorithm>

namespace rundown::sync {
namespace {

constexpr Seconds one_second{1};

std::optional<Period> unless_empty(Time from, Time until) {
  return from <= until ? std::optional{Period{from, until}} : std::nullopt;
}

}  // namespace

ListPlan plan_listing(const std::optional<Period>& listed, const Period& wanted) {
  if (!listed || listed->until < wanted.from) return {.older = unless_empty(wanted.from, wanted.until)};
  return {.again = unless_empty(std::max({wanted.from, listed->from, listed->until - rerun_window}), wanted.until),
          .older = unless_empty(wanted.from, listed->from - one_second)};
}

Period joined(const std::optional<Period>& listed, const Period& added) {
  if (!listed || added.from > listed->until + one_second) return added;
  if (listed->from > added.until + one_second) return *listed;
  return {std::min(listed->from, added.from), std::max(listed->until, added.until)};
}

Period tile_of(Time time) {
  constexpr Seconds length = std::chrono::days{16};
  const Time from = time - time.time_since_epoch() % length;
  return {from, from + length - one_second};
}

std::pair<Period, Period> halves(const Period& period) {
  const Time middle = period.from + (period.until - period.from) / 2;
  return {{period.from, middle}, {middle + one_second, period.until}};
}

}  // namespace rundown::sync
