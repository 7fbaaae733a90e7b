#pragma once

#include <string>
#include <string_view>

#include "ingest/model/facts.hpp"

namespace rundown::text {

/// What a forge's web or API address says. What it does not say is empty.
struct Link {
  std::string origin;      ///< "https://api.github.com"
  std::string host;        ///< Of the web pages, as in Repository: "github.com".
  std::string repository;  ///< "owner/name"
  std::string run;         ///< Digits. In a Gitea web address it is the run's number, not its id.
  std::string job;         ///< Digits. From GitHub's web addresses only.
  int attempt = 0;

  [[nodiscard]] Repository on(Forge forge) const { return {.forge = forge, .host = host, .name = repository}; }
};

/// Empty for anything but an http or https URL.
[[nodiscard]] Link parse_link(std::string_view url);

[[nodiscard]] bool is_web_url(std::string_view text);

/// Whether `text` is all decimal digits, and not empty.
[[nodiscard]] bool is_number(std::string_view text);

/// Whether `text` is one to 64 hex digits, in any letter case.
[[nodiscard]] bool is_hex(std::string_view text);

}  // namespace rundown::text
