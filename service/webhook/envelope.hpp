#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "ingest/model/problem.hpp"
#include "ingest/model/vocabulary.hpp"

namespace rundown::webhook {

/// Gives the value of a request's header, or empty text.
using HeaderLookup = std::function<std::string_view(std::string_view name)>;

/// What the headers of a delivery claim. None of it is signed.
struct Envelope {
  Forge forge = Forge::github;
  std::string_view event;
  std::string_view digest;  ///< Hex HMAC-SHA256. Empty if the hook has no secret.
  bool is_form = false;
  std::string_view repository_forge_id;  ///< Of the repository that the hook is set on. Only GitHub says.
};

/// The views are into the headers.
[[nodiscard]] Envelope read_envelope(const HeaderLookup& header);

/// The JSON of a body that was signed with one of `secrets`, taken out of its form if it came in one. GitHub signs the
/// body as it is sent; Gitea and Forgejo sign the JSON. Digests are compared in constant time.
[[nodiscard]] Result<std::string> signed_payload(const Envelope& envelope, std::string body,
                                                 std::span<const std::string> secrets);

}  // namespace rundown::webhook
