#include "service/explain/prices.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>
#include <fnmatch.h>

#include "ingest/model/text.hpp"

namespace rundown::explain {
namespace {

using namespace std::string_view_literals;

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

constexpr std::string_view field_separators = ",;\t=|";

/// Columns after the price, such as a note, are dropped.
std::pair<std::string_view, std::string_view> label_and_price(std::string_view line) {
  auto separator = line.find_first_of(field_separators);
  if (separator == std::string_view::npos) separator = line.rfind(' ');
  if (separator == std::string_view::npos) return {line, {}};
  const auto rest = bare_field(line.substr(separator + 1));
  auto end = rest.find_first_not_of("0123456789.,");
  if (end != std::string_view::npos && !rest.substr(0, end).ends_with(',') && !" \t\";|"sv.contains(rest[end])) {
    end = std::string_view::npos;
  }
  return {bare_field(line.substr(0, separator)), bare_field(rest.substr(0, end))};
}

/// A title has one column, and a header speaks of prices. Anything else above the first price is a broken one.
bool is_heading(std::string_view line) {
  const auto lowered = lower_case(line);
  const auto has = [&](const char* word) { return lowered.contains(word); };
  return line.find_first_of(field_separators) == std::string_view::npos ||
         std::ranges::any_of(std::array{"label", "price", "dollar", "usd", "cost", "minute"}, has);
}

}  // namespace

Prices Prices::standard() { return parse(standard_prices).value(); }

Result<Prices> Prices::parse(std::string_view table) {
  Prices prices;
  for (int number = 0; const auto raw : split(table, table.contains('\n') ? '\n' : '\r')) {
    ++number;
    const auto line = bare_field(raw);
    if (line.empty() || line.starts_with('#')) continue;
    const auto [label, field] = label_and_price(line);
    if (const auto price = parse_price(field)) {
      prices.lines_.emplace_back(lower_case(label), *price);
    } else if (!prices.lines_.empty() || !is_heading(line)) {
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
