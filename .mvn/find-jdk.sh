#!/bin/sh
# Prints the home of a JDK 25 or newer, or says how to get one and fails.
on_path=$(command -v javac) && on_path=$(readlink -f "$on_path")
for home in "${JAVA_HOME-}" "${on_path%/bin/javac}" /usr/lib/jvm/* "${HOME-}"/.sdkman/candidates/java/* \
  "${HOME-}"/.jdks/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
  /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
  [ -x "$home/bin/javac" ] || continue
  version=$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$home/release" 2>/dev/null)
  if [ "${version:-0}" -ge 25 ]; then
    echo "$home"
    exit 0
  fi
done
echo "Stipple needs JDK 25 or newer and found none. Install one from https://adoptium.net or with" \
  "your package manager, and set JAVA_HOME if it is in an unusual place." >&2
exit 1
