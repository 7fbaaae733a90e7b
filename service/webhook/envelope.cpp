#include "service/webhook/envelope.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <ranges>

#include <curl/curl.h>
#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>

#include "ingest/model/text.hpp"

namespace rundown::webhook {
namespace {

using Digest = std::array<unsigned char, SHA256_DIGEST_LENGTH>;

bool is_signed(std::string_view bytes, std::string_view hex, std::span<const std::string> secrets) {
  Digest claimed{};
  if (hex.size() != 2 * claimed.size() ||
      OPENSSL_hexstr2buf_ex(claimed.data(), claimed.size(), nullptr, std::string{hex}.c_str(), '\0') != 1) {
    return false;
  }
  return std::ranges::any_of(secrets, [&](const std::string& secret) {
    Digest actual{};
    return HMAC(EVP_sha256(), secret.data(), static_cast<int>(secret.size()),
                reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), actual.data(),
                nullptr) != nullptr &&
           CRYPTO_memcmp(actual.data(), claimed.data(), actual.size()) == 0;
  });
}

/// A body without the field stays as it is: `curl --data-binary` calls any body a form.
std::string out_of_form(std::string body) {
  constexpr std::string_view field = "payload=";
  if (!body.starts_with(field)) return body;
  body.erase(std::min(body.find('&'), body.size())).erase(0, field.size());
  std::ranges::replace(body, '+', ' ');
  int size = 0;
  const std::unique_ptr<char, decltype(&curl_free)> decoded(
      curl_easy_unescape(nullptr, body.c_str(), static_cast<int>(body.size()), &size), curl_free);
  if (!decoded) throw std::bad_alloc();
  body.assign(decoded.get(), static_cast<std::size_t>(size));
  return body;
}

}  // namespace

Envelope read_envelope(const HeaderLookup& header) {
  Envelope envelope{.is_form = lower_case(header("Content-Type")).starts_with("application/x-www-form-urlencoded")};
  // Forgejo also sends Gitea's headers, and Gitea also GitHub's.
  if (envelope.event = header("X-Forgejo-Event"); !envelope.event.empty()) {
    envelope.forge = Forge::forgejo;
    envelope.digest = header("X-Forgejo-Signature");
  } else if (envelope.event = header("X-Gitea-Event"); !envelope.event.empty()) {
    envelope.forge = Forge::gitea;
  } else {
    envelope.event = header("X-GitHub-Event");
    if (header("X-GitHub-Hook-Installation-Target-Type") == "repository") {
      envelope.repository_forge_id = header("X-GitHub-Hook-Installation-Target-ID");
    }
  }
  if (envelope.digest.empty() && envelope.forge != Forge::github) envelope.digest = header("X-Gitea-Signature");
  if (envelope.digest.empty()) {
    constexpr std::string_view prefix = "sha256=";
    const auto signature = header("X-Hub-Signature-256");
    if (signature.starts_with(prefix)) envelope.digest = signature.substr(prefix.size());
  }
  return envelope;
}

Result<std::string> signed_payload(const Envelope& envelope, std::string body, std::span<const std::string> secrets) {
  const bool signs_the_form = envelope.forge == Forge::github;
  if (envelope.is_form && !signs_the_form) body = out_of_form(std::move(body));
  if (!is_signed(body, envelope.digest, secrets)) {
    return invalid("the signature does not match: give the hook the same secret as RUNDOWN_WEBHOOK_SECRET");
  }
  if (envelope.is_form && signs_the_form) body = out_of_form(std::move(body));
  return body;
}

}  // namespace rundown::webhook
