#!/usr/bin/env bash
# postgres.sh FOLDER PORT [OPTION...]: becomes a PostgreSQL server on loopback, with its data in FOLDER/data, and ends
# with its parent. Its user is `tester`, with the password `made-up-password`.
set -euo pipefail
cd "$1"

user=()
if ((EUID == 0)); then
  # PostgreSQL refuses to run as root.
  chown -R nobody .
  user=(--reuid nobody --regid "$(id -g nobody)" --clear-groups)
fi

if [[ ! -d data ]]; then
  echo made-up-password >password
  # A collation that is not bytewise, as on most real servers.
  setpriv "${user[@]}" initdb data --username tester --pwfile password --auth scram-sha-256 --no-sync \
    --encoding UTF8 --locale C --locale-provider icu --icu-locale en >&2
fi

# No test cuts the power, so the operating system's cache is as good as the disk.
exec setpriv "${user[@]}" --pdeathsig QUIT postgres -D data -h 127.0.0.1 -p "$2" -k '' -c fsync=off "${@:3}"
