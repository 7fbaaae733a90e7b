#include "ingest/text/link.hpp"

#include <gtest/gtest.h>

namespace rundown::text {

TEST(ParseLink, FindsTheRepositoryRunAndJob) {
  const struct {
    std::string_view url, host, repository, run, job;
  } cases[] = {
      {"https://github.com/acme/kite/actions/runs/7/job/9?pr=3", "github.com", "acme/kite", "7", "9"},
      {"https://api.github.com/repos/acme/kite/actions/runs/7", "github.com", "acme/kite", "7", ""},
      {"https://GHE.example:443/api/v3/repos/acme/kite/actions/jobs/9", "ghe.example", "acme/kite", "", ""},
      {"http://git.example:3000/forge/acme/kite/actions/runs/7/jobs/0", "git.example:3000", "acme/kite", "7", ""},
      {"https://github.com/actions/runs/actions/runs/7", "github.com", "actions/runs", "7", ""},
      {"https://github.com/acme/kite/runs/9", "github.com", "acme/kite", "", ""},
      {"https://me:secret@git.example/acme/kite", "git.example", "acme/kite", "", ""},
      {"https://github.com/acme/kite/actions/runs/7/job/9...", "github.com", "acme/kite", "7", ""},
      {"javascript://github.com/acme/kite", "", "", "", ""},
      {"https://", "", "", "", ""},
  };
  for (const auto& [url, host, repository, run, job] : cases) {
    const auto link = parse_link(url);
    EXPECT_EQ(link.host, host) << url;
    EXPECT_EQ(link.repository, repository) << url;
    EXPECT_EQ(link.run, run) << url;
    EXPECT_EQ(link.job, job) << url;
  }
}

}  // namespace rundown::text
