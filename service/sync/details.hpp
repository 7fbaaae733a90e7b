#pragma once

#include "service/sync/session.hpp"

namespace rundown::sync {

/// Fetches and stores what an errand is for, and notes it as finished or as put off. What the forge no longer has is
/// finished too. Returns whether it stored a failed or cancelled job. Throws ForgeError.
bool fetch_detail(Session& session, Source& source, const storage::Errand& errand);

}  // namespace rundown::sync
