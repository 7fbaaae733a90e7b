#include "ingest/logs/secrets.hpp"

#include <re2/re2.h>

namespace rundown::logs {
namespace {

/// Tokens that their issuer marks with a prefix.
constexpr std::string_view prefixed_token =
    R"(gh[pousr]_[A-Za-z0-9_]{20,}|github_pat_\w{20,}|gl(?:pat|rt|dt|ptt|cbt)-[\w-]{20,})"
    R"(|\b(?:AKIA|ASIA)[A-Z0-9]{16}\b|\bAIza[\w-]{35}|\bya29\.[\w-]{20,})"
    R"(|\bxox[abeprs]-[\w-]{10,}|\bxapp-\d-[\w-]{10,}|\bnpm_[A-Za-z0-9]{36,}|\bpypi-AgE[\w-]{20,})"
    R"(|\b[sr]k_(?:live|test)_[A-Za-z0-9]{16,}|\bsk-(?:(?:proj|ant|svcacct)-[\w-]{20,}|[A-Za-z0-9]{32,}))"
    R"(|\bdckr_pat_[\w-]{20,}|\bhf_[A-Za-z0-9]{30,}|\bhv[sb]\.[\w-]{24,}|\bSG\.[\w-]{20,}\.[\w-]{20,})"
    R"(|\beyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*)";

/// Secrets known by what stands before them. Each alternative captures that part, which stays.
constexpr std::string_view introduced_secret =
    R"re(((?i:authorization)["']?[:=] *["']?(?i:bearer|basic|token) +|\bBearer +)[\w.~+/=-]{16,})re"
    R"re(|(hooks\.slack\.com/services/|discord(?:app)?\.com/api/webhooks/)[\w/-]{20,})re"
    R"re(|((?i:aws_?secret_?access_?key|aws_?session_?token|_authToken|AccountKey)["']? *[:=] *["']?)[\w+/=.-]{20,})re"
    R"re(|([?&](?i:sig|x-amz-signature|x-amz-security-token|access_token|private_token|token)=)[\w%.~+/=-]{16,})re"
    R"re(|(-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----)(?:\\[nr]|\s)*[\w+/](?:[^-]|-[^-]){15,})re";

constexpr std::string_view url_password = R"((://[^\s/:@]*:)[^\s/@]+@)";

/// An 8192-bit RSA key has about 100 lines.
constexpr std::size_t longest_key_lines = 200;

}  // namespace

std::string mask_secrets(std::string_view text) {
  static const RE2 prefixed(prefixed_token);
  static const RE2 introduced(introduced_secret);
  static const RE2 in_url(url_password);
  std::string masked(text);
  RE2::GlobalReplace(&masked, introduced, R"(\1\2\3\4\5***)");
  RE2::GlobalReplace(&masked, prefixed, secret_mask);
  if (text.contains('@')) RE2::GlobalReplace(&masked, in_url, R"(\1***@)");
  return masked;
}

void PrivateKeyTracker::skip_lines() { lines_left_ = longest_key_lines; }

bool PrivateKeyTracker::is_key_material(std::string_view line) {
  if (line.contains("PRIVATE KEY") && line.contains("-----")) {
    const auto begin = line.rfind("-----BEGIN");
    const bool opens = begin != std::string_view::npos && !line.substr(begin).contains("-----END");
    static const RE2 key_before_end(R"([A-Za-z0-9+/=]{4}(?:\\n)?-----END)");
    const bool ends_with_material = lines_left_ > 0 && RE2::PartialMatch(line, key_before_end);
    lines_left_ = opens ? longest_key_lines : 0;
    return ends_with_material;
  }
  if (lines_left_ == 0) return false;
  --lines_left_;
  // A message may quote a BEGIN line with no key after it, so only what looks like a key is masked.
  static const RE2 base64(R"([A-Za-z0-9+/]{40}|^\W*[A-Za-z0-9+/]+={0,2}\W*$|[A-Za-z0-9+/]=\W*$)");
  static const RE2 header(R"(^\W*$|Proc-Type:|DEK-Info:|Version:|Comment:)");
  if (RE2::PartialMatch(line, base64)) return true;
  if (!RE2::PartialMatch(line, header)) lines_left_ /= 4;
  return false;
}

}  // namespace rundown::logs
