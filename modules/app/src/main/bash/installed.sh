# shellcheck shell=bash
# shellcheck disable=SC2034 # The launcher reads jdk, build and classpath.
# Opens what scripts/bundle made, wherever it has been put.
#
# The JVM takes a start-up cache only if each jar has the modification time that it had in training, and pip, unzip and
# cp do not keep that time. So the jars are trained with a fixed date, and get it back at the first launch. (JDK 25.0.3
# forgets to check, which is JDK-8377932.)

JAR_DATE=2025-01-01T00:00:00Z JAR_SECONDS=1735689600

# These three take a folder of jars, and use `jars`, their names.
date_jars() {
    touch -c -d "$JAR_DATE" "${jars[@]/#/$1/}"
}

# The last jar is dated last, so a launch that comes in the middle of another's dating does not trust it.
jars_are_dated() {
    [[ $(date -r "$1/${jars[${#jars[@]} - 1]}" +%s 2>/dev/null) == "$JAR_SECONDS" ]]
}

# For an installation that this user cannot change. Of two launches at once, the first to rename its copy wins.
copy_dated_jars() {
    local copy status=0
    mkdir -p "${1%/*}" && copy=$(mktemp -d "$1.XXXXXX") || return 1
    cp "${jars[@]/#/$build/lib/}" "$copy" && date_jars "$copy" && mv "$copy" "$1" || status=1
    # Where the name was taken, mv has put the copy inside.
    rm -rf "$copy" "${1:?}/${copy##*/}"
    return $status
}

open_installation() {
    local id jars folder=$1/lib copy IFS=:
    build=$1 jdk=$1/runtime
    { read -r id && read -r -a jars; } <"$folder/classpath"
    if ! jars_are_dated "$folder" && ! date_jars "$folder" 2>/dev/null; then
        copy=${XDG_CACHE_HOME:-${HOME-}/.cache}/vonk/jars/$id
        [[ -d $copy ]] || copy_dated_jars "$copy" 2>/dev/null || true
        # With nowhere to write, Vonk only starts more slowly.
        ! jars_are_dated "$copy" || folder=$copy
    fi
    jars=("${jars[@]/#/$folder/}")
    classpath="${jars[*]}"
}
