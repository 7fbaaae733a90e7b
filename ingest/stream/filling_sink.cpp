#include "ingest/stream/filling_sink.hpp"

#include <fmt/format.h>

#include "ingest/model/text.hpp"
#include "ingest/stream/record.hpp"

namespace rundown::stream {
namespace {

constexpr std::string_view no_commit_remark =
    "Some input names no commit. Next time give --commit SHA; the same page again would then count anew.";
constexpr std::string_view no_repository_remark =
    "Some input names no repository, and is kept under 'local'. Next time give --repo OWNER/NAME; "
    "the same page again would then count anew.";

}  // namespace

void FillingSink::fact(Fact fact) {
  saw_facts_ = true;
  fill_repository(repository_in(fact));
  std::visit(
      [&](auto& known) {
        if constexpr (requires { known.commit; }) {
          fill_commit(known.commit);
          // A list of runs spans commits, so --commit is no remedy for it.
          if (known.commit.sha.empty() && !std::holds_alternative<RunFact>(fact)) remark(std::string(no_commit_remark));
          if (known.repository.name.empty()) remark(std::string(no_repository_remark));
        }
      },
      fact);

  if (auto* annotations = std::get_if<AnnotationsFact>(&fact); annotations && annotations->job_forge_id.empty()) {
    annotations->job_forge_id = context_.job_forge_id;
    if (annotations->job_forge_id.empty()) {
      return problem(
          not_found("annotations do not name their job; give --job ID, or save them as annotations/ID.json").error());
    }
  }
  next_.fact(std::move(fact));
}

void FillingSink::fill_repository(Repository& repository) {
  const auto& known = context_.repository;
  const bool was_asked = known.forge != Forge::unknown;
  if (was_asked) {
    repository.forge = known.forge;
    if (!known.host.empty()) repository.host = known.host;
    // A name that comes from an address may be one from before a rename.
    if (repository.forge_id.empty() && !known.forge_id.empty()) repository.name = known.name;
    if (repository.forge_id.empty()) repository.forge_id = known.forge_id;
  }
  if (repository.name.empty()) repository.name = known.name;

  if (!known.name.empty() && lower_case(known.name) != lower_case(repository.name)) {
    if (!was_asked)
      remark(fmt::format("Some input names its own repository, {}, so --repo does not apply to it.", repository.name));
    return;
  }
  if (repository.host.empty()) repository.host = known.host;
  if (repository.default_branch.empty()) repository.default_branch = known.default_branch;
}

void FillingSink::fill_commit(Commit& commit) const {
  if (context_.commit.starts_with(commit.sha)) commit.sha = context_.commit;
}

}  // namespace rundown::stream
