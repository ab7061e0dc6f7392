# shellcheck shell=sh disable=SC2154,SC2034 # bin/stipple sets app, jdk, user and classpath, and reads cache.
# The JVM's ahead-of-time cache of the command line's classes, which shortens every start.
shared_caches=$app/cache
own_caches=${XDG_CACHE_HOME:-${HOME-}/.cache}/stipple/start

# A cache is named after the JVM, the options and the jars that made it, so a stale one is never found.
# JDK 25 does not itself notice that a jar has changed.
name_cache() {
  set -- "$jdk/lib/modules" "$app/launcher/command.options"
  for modules in "$user/modules" "$app/stipple/modules" "$app/splats/modules"; do
    [ ! -d "$modules" ] || set -- "$@" "$modules"/*.jar "$modules"/ext/*/*/*.jar
  done
  # GNU's ls and BSD's have different flags for the exact time.
  name=$(
    export LC_ALL=C TZ=UTC0
    { ls -lLn --full-time "$@" || ls -lLnT "$@" || :; } 2>/dev/null | cksum
  )
  name=${name%% *}.aot
}

# Sets cache to an option for the JVM.
find_cache() {
  name_cache
  cache=-Xshare:auto
  for folder in "$shared_caches" "$own_caches"; do
    [ ! -f "$folder/$name" ] || cache=-XX:AOTCache=$folder/$name
  done
}

# sample ROWS COLUMN...: prints a PLY of random numbers.
sample() {
  rows=$1
  shift
  awk -v rows="$rows" -v columns="$*" -f sample.awk
}

rehearse() {
  # Machine code in the cache would fail on another processor that shares the folder. Methods' profiles
  # shorten no long command, and cost a short one a fifth more in compiling.
  "$jdk/bin/java" "@$app/launcher/command.options" "$@" -XX:AOTConfiguration=recorded -XX:-AOTAdapterCaching \
    -XX:-AOTRecordTraining -Xlog:aot=error -cp "$classpath" org.stipple.cli.Rehearsal commands.txt >>log 2>&1
}

# The cache goes into the application's folder, unless that is read-only or the user has plugins.
make_cache() (
  name_cache
  if [ -w "$app" ] && [ ! -d "$user/modules" ]; then folder=$shared_caches; else folder=$own_caches; fi
  mkdir -p "$folder"
  work=$(mktemp -d "$folder/work.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  trap 'exit 1' HUP INT TERM
  cp -R "$app"/launcher/rehearsal/* "$work"
  cd "$work" || exit
  sample 2000 x y z red green blue >cloud.ply
  sample 2000 x y z f_dc_0 f_dc_1 f_dc_2 opacity scale_0 scale_1 scale_2 rot_0 rot_1 rot_2 rot_3 >splats.ply
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  if ! rehearse -XX:AOTMode=record || ! rehearse -XX:AOTMode=create -XX:AOTCache=made; then
    tail -n 5 log >&2
    echo "stipple: $jdk could not make the start-up cache. Stipple works without it." >&2
    exit 1
  fi
  chmod 644 made
  rm -f "$folder"/*.aot
  mv made "$folder/$name"
)
