# shellcheck shell=bash
# shellcheck disable=SC2034 # The scripts that source this one read jdk and jdk_version.
# Finds a JDK by its `release` file: asking `java -version` would start a second JVM on every launch.

# Succeeds, and sets `jdk` and `jdk_version`, if the folder holds a JDK of 25.0.3 or later.
try_jdk() {
    local line pattern='^JAVA_VERSION="(([0-9]+)(\.([0-9]+))?(\.([0-9]+))?)'
    [[ -x $1/bin/javac && -r $1/release ]] || return 1
    while IFS= read -r line; do
        [[ $line =~ $pattern ]] || continue
        ((BASH_REMATCH[2] * 1000000 + ${BASH_REMATCH[4]:-0} * 1000 + ${BASH_REMATCH[6]:-0} >= 25000003)) || return 1
        jdk=$1 jdk_version=${BASH_REMATCH[1]}
        return 0
    done <"$1/release"
    return 1
}

# Succeeds if JAVA_HOME, a usual place or the PATH has a JDK that will do.
search_jdk() {
    local folder javac
    for folder in "${JAVA_HOME-}" /usr/lib/jvm/* /usr/java/* \
        {,"${HOME-}"}/Library/Java/JavaVirtualMachines/*/Contents/Home \
        {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
        "${HOME-}"/{.sdkman/candidates/java,.jdks,.asdf/installs/java,.local/share/mise/installs/java}/*; do
        try_jdk "$folder" && return 0
    done
    javac=$(command -v javac) && javac=$(readlink -f "$javac") && try_jdk "${javac%/bin/javac}"
}

find_jdk() {
    search_jdk && return 0
    cat >&2 <<'MESSAGE'
Vonk needs a JDK of version 25.0.3 or later, and found none. Install one, or set JAVA_HOME to the one that you have.
  macOS:           brew install --cask temurin@25
  Debian, Ubuntu:  sudo apt install openjdk-25-jdk-headless
  Others:          https://adoptium.net/temurin/releases/?version=25
MESSAGE
    exit 1
}
