#include "service/explain/prices.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <fnmatch.h>

#include "ingest/model/text.hpp"

namespace rundown::explain {
namespace {

// GitHub's list prices from 1 January 2026.
constexpr std::string_view standard_prices = R"(
self-hosted, 0
ubuntu-slim, 0.002
ubuntu-*-arm, 0.005
ubuntu-*, 0.006
windows-*, 0.010
macos-*-xlarge, 0.102
macos-*-large, 0.077
macos-*, 0.062
)";

std::string_view bare_field(std::string_view field) {
  constexpr std::string_view wrapping = " \t\r\",;=:$";
  field.remove_prefix(std::min(field.find_first_not_of(wrapping), field.size()));
  return field.substr(0, field.find_last_not_of(wrapping) + 1);
}

/// A decimal comma is unambiguous here: no minute costs a thousand dollars.
std::optional<double> parse_price(std::string_view field) {
  std::string number(field);
  std::ranges::replace(number, ',', '.');
  double price = 0;
  const auto* last = number.data() + number.size();
  const auto [end, status] = std::from_chars(number.data(), last, price);
  const bool is_plausible = price >= 0 && price < 1000;
  if (status != std::errc{} || end != last || !is_plausible) return std::nullopt;
  return price;
}

}  // namespace

Prices Prices::standard() { return parse(standard_prices).value(); }

Result<Prices> Prices::parse(std::string_view table) {
  Prices prices;
  for (int number = 0; const auto raw : split(table, '\n')) {
    ++number;
    const auto line = bare_field(raw);
    if (line.empty() || line.starts_with('#')) continue;
    auto separator = line.find_first_of(",;\t=|");
    if (separator == std::string_view::npos) separator = line.rfind(' ');
    const auto field = separator == std::string_view::npos ? line : bare_field(line.substr(separator + 1));
    if (const auto price = parse_price(field); price && separator != std::string_view::npos) {
      prices.lines_.emplace_back(lower_case(bare_field(line.substr(0, separator))), *price);
    } else if (!prices.lines_.empty() || field.find_first_of("0123456789") == 0 || field.starts_with('-')) {
      // Lines above the first price are a title or a header, unless they hold a broken one.
      return invalid("expected a label and dollars a minute, as in 'ubuntu-*, 0.006'", fmt::format("line {}", number));
    }
  }
  if (prices.lines_.empty()) return invalid("expected lines of a label and dollars a minute, as in 'ubuntu-*, 0.006'");
  return prices;
}

std::optional<double> Prices::per_minute(std::span<const std::string_view> labels) const {
  for (const auto& [pattern, price] : lines_) {
    for (const auto label : labels) {
      if (fnmatch(pattern.c_str(), lower_case(label).c_str(), 0) == 0) return price;
    }
    if (pattern == "*") return price;
  }
  return std::nullopt;
}

}  // namespace rundown::explain
