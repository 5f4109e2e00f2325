# shellcheck shell=bash
# shellcheck disable=SC2154 # ./vonk sets root, jdk, jdk_version and jvm_flags.
# Keeps a runnable build under target/launcher. Each build is a folder that never changes once `current` names it, so
# building again takes nothing away from a server that is running.

builds=$root/target/launcher

# Sets `build` and `classpath`, and succeeds if the build was made here, by this JDK, from the sources as they are now.
build_is_fresh() {
    local made_with
    [[ -f $builds/current ]] || return 1
    { IFS= read -r build && IFS= read -r made_with && IFS= read -r classpath; } <"$builds/current" || return 1
    [[ $build == "$builds"/* && $made_with == "$jdk_version" && -f $build/started ]] || return 1
    # Folders count too: that is how a deleted file shows.
    [[ -z $(find "$root"/{vonk,pom.xml} "$root"/modules/*/{pom.xml,src/main} "$root/python/vonk" \
        -name __pycache__ -prune -o -newer "$build/started" -print -quit) ]]
}

ensure_build() {
    build_is_fresh && return 0
    mkdir -p "$builds"
    lock_builds
    build_is_fresh || make_build
    rm -f "$builds/lock"
    trap - EXIT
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

make_build() {
    local previous=${build-} jars jar
    if ! command -v mvn >/dev/null; then
        echo "Vonk needs Maven to build itself. Install it with 'brew install maven' or 'sudo apt install maven'." >&2
        exit 1
    fi
    [[ ! -t 2 ]] || echo "Building Vonk. This happens once, and again when its sources change." >&2
    build=$(mktemp -d "$builds/build-XXXXXX")
    chmod 755 "$build"
    mkdir "$build/lib"
    touch "$build/started"
    if ! (cd "$root" && JAVA_HOME=$jdk mvn --batch-mode --quiet -Dmaven.test.skip=true package) \
        </dev/null >"$build/log" 2>&1; then
        cat "$build/log" >&2
        echo "Vonk could not be built." >&2
        rm -rf "$build"
        exit 1
    fi
    IFS=: read -r -a jars <<<"$(<"$root/modules/app/target/classpath")"
    jars=("$root/modules/app/target/vonk-app.jar" "${jars[@]}")
    cp "${jars[@]}" "$build/lib"
    classpath=
    for jar in "${jars[@]}"; do
        classpath=${classpath:+$classpath:}$build/lib/${jar##*/}
    done
    [[ -n ${VONK_SKIP_TRAINING-} ]] || make_start_up_caches
    printf '%s\n' "$build" "$jdk_version" "$classpath" >"$builds/next"
    mv "$builds/next" "$builds/current"
    remove_unused_builds "$previous"
}

# Has the JDK keep the classes that a training run loads, ready to use, with profiles for the JIT (JEPs 483, 514 and
# 515). The JVM loads all classes of a cache as it starts, so `sql` has one of its own, without gRPC. If any of this
# fails, Vonk only starts more slowly.
make_start_up_caches() {
    local picocli=("$build"/lib/picocli-*.jar) kind
    cp "${picocli[0]}" "$build/upgraded.jar"
    if run_build_step dev.vonk.app.training.ClassUpgrade "$build/upgraded.jar"; then
        mv "$build/upgraded.jar" "${picocli[0]}"
    fi
    for kind in sql server; do
        (
            mkdir "$build/$kind"
            # A server will have compiled these in its first minutes. Training gets there sooner.
            local eager=() package
            for package in "${per_query_packages[@]}" dev/vonk/{engine,workers,data/type}; do
                [[ $kind == sql ]] || eager+=("-XX:CompileCommand=CompileThresholdScaling,$package*.*,0.02")
            done
            if run_build_step "-XX:AOTCacheOutput=$build/$kind.aot" ${eager[@]+"${eager[@]}"} \
                dev.vonk.app.training.Training $kind "$build/$kind"; then
                rm -rf "${build:?}/$kind"
            else
                rm -f "$build/$kind.aot"
                [[ ! -t 2 ]] || echo "Vonk will start slowly, as a training run failed: see $build/log." >&2
            fi
        ) &
    done
    wait
}

run_build_step() {
    "$jdk/bin/java" "${jvm_flags[@]}" -cp "$classpath" "$@" </dev/null >/dev/null 2>>"$build/log"
}

# Spares the previous build, which a launch may have chosen a moment ago, and any that a process names.
remove_unused_builds() {
    local commands folder
    commands=$(ps -A -ww -o args= 2>/dev/null) || return 0
    for folder in "$builds"/build-* "$builds"/broken-lock-*; do
        [[ $folder == "$build" || $folder == "$1" || $commands == *"${folder##*/}"* ]] || rm -rf "$folder"
    done
}
