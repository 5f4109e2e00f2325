# shellcheck shell=bash
# shellcheck disable=SC2154 # The scripts that source this one set root, scripts, jdk and jdk_version.
# Keeps a runnable build under target/launcher. Each build is a folder that never changes once `current` names it, so
# building again takes nothing away from a server that is running.

builds=$root/target/launcher

# Sets `build` and `classpath`, and succeeds if the build was made here, by this JDK, from the sources as they are now.
build_is_fresh() {
    local made_with
    [[ -f $builds/current ]] || return 1
    { IFS= read -r build && IFS= read -r made_with && IFS= read -r classpath; } <"$builds/current" || return 1
    [[ $build == "$builds"/* && $made_with == "$jdk_version" && -f $build/started ]] || return 1
    # Folders count too: that is how a deleted file shows. Python's do not, as it writes its own caches into them.
    [[ -z $(find "$root"/{vonk,pom.xml,python/vonk/{,*/}*.py,r} "$root"/modules/*/{pom.xml,src/main} \
        -newer "$build/started" -print -quit 2>/dev/null) ]]
}

ensure_build() {
    build_is_fresh && return 0
    mkdir -p "$builds"
    lock_builds
    build_is_fresh || make_build
    unlock_builds
}

# The lock is a symbolic link to its owner's process id, as making one is atomic and macOS has no flock.
lock_builds() {
    local owner
    until ln -s $$ "$builds/lock" 2>/dev/null; do
        [[ -w $builds ]] || { echo "Vonk has to be built, but cannot write to $builds." >&2; exit 1; }
        sleep 0.2
        owner=$(readlink "$builds/lock") || continue
        # Only one of those who wait may break a dead owner's lock, or it could break its successor's.
        if ! kill -0 "$owner" 2>/dev/null && [[ $(readlink "$builds/lock") == "$owner" ]] &&
            mkdir "$builds/broken-lock-$owner" 2>/dev/null; then
            rm -f "$builds/lock"
        fi
    done
    trap 'rm -f "$builds/lock"' EXIT
}

unlock_builds() {
    rm -f "$builds/lock"
    trap - EXIT
}

# Has Maven make the jars, and name those that they need in modules/app/target/classpath.
run_maven() {
    local output
    if ! command -v mvn >/dev/null; then
        echo "Vonk needs Maven to build itself. Install it with 'brew install maven' or 'sudo apt install maven'." >&2
        return 1
    fi
    output=$(cd "$root" && JAVA_HOME=$jdk mvn --batch-mode --quiet -Dmaven.test.skip=true package </dev/null 2>&1) &&
        return 0
    printf '%s\n' "$output" "Vonk could not be built." >&2
    return 1
}

# Copies what Maven made to $build/lib, and sets `classpath`.
collect_jars() {
    local jars jar
    IFS=: read -r -a jars <<<"$(<"$root/modules/app/target/classpath")"
    jars=("$root/modules/app/target/vonk-app.jar" "${jars[@]}")
    mkdir "$build/lib"
    cp "${jars[@]}" "$build/lib"
    classpath=
    for jar in "${jars[@]}"; do
        classpath=${classpath:+$classpath:}$build/lib/${jar##*/}
    done
}

make_build() {
    local previous=${build-}
    [[ ! -t 2 ]] || echo "Building Vonk. This happens once, and again when its sources change." >&2
    build=$(mktemp -d "$builds/build-XXXXXX")
    chmod 755 "$build"
    touch "$build/started"
    run_maven || { rm -rf "$build"; exit 1; }
    collect_jars
    if [[ -z ${VONK_SKIP_TRAINING-} ]]; then
        # shellcheck source=modules/app/src/main/bash/training.sh
        source "$scripts/training.sh"
        # Without the caches, Vonk only starts more slowly.
        { upgrade_classes && make_start_up_caches; } ||
            [[ ! -t 2 ]] || echo "Vonk will start slowly, as a training run failed: see $build/log." >&2
    fi
    printf '%s\n' "$build" "$jdk_version" "$classpath" >"$builds/next"
    mv "$builds/next" "$builds/current"
    remove_unused_builds "$previous"
}

# Spares the previous build, which a launch may have chosen a moment ago, and any that a process names.
remove_unused_builds() {
    local commands folder
    commands=$(ps -A -ww -o args= 2>/dev/null) || return 0
    for folder in "$builds"/build-* "$builds"/broken-lock-*; do
        [[ $folder == "$build" || $folder == "$1" || $commands == *"${folder##*/}"* ]] || rm -rf "$folder"
    done
}
