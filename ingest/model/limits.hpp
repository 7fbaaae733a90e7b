#pragma once

#include <cstddef>

namespace rundown {

inline constexpr std::size_t megabyte = std::size_t{1024} * 1024;

/// How much input we take. A refusal names the setting in the comment.
struct Limits {
  std::size_t webhook_bytes = 25 * megabyte;    ///< --max-webhook-mb
  std::size_t upload_bytes = 256 * megabyte;    ///< --max-upload-mb
  std::size_t document_bytes = 256 * megabyte;  ///< --max-document-mb: one JSON document, or one pasted text
  std::size_t log_bytes = 4096 * megabyte;      ///< --max-log-mb: one log or archive, unpacked
  std::size_t json_depth = 64;                  ///< --max-json-depth
};

}  // namespace rundown
