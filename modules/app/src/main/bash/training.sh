# shellcheck shell=bash
# shellcheck disable=SC2154 # The scripts that source this one set jdk, jvm_flags, options, build and classpath.
# Has the JDK keep the classes that a training run loads, ready to use, with profiles for the JIT (JEPs 483, 514 and
# 515). What the runs print on standard error goes to $build/log.

# Apart from the user's workspace and token.
run_build_step() {
    env -u SPARK_CONNECT_AUTHENTICATE_TOKEN VONK_WORKSPACE= \
        "$jdk/bin/java" "${jvm_flags[@]}" -cp "$classpath" "$@" </dev/null >/dev/null 2>>"$build/log"
}

upgrade_classes() {
    mkdir "$build/upgraded" &&
        cp "$build"/lib/{picocli,vonk}-*.jar "$build/upgraded" &&
        run_build_step -XX:TieredStopAtLevel=1 dev.vonk.app.training.ClassUpgrade "$build"/upgraded/*.jar &&
        mv "$build"/upgraded/*.jar "$build/lib" &&
        rmdir "$build/upgraded"
}

# Makes $build/KIND.aot. Takes the kind, and more flags for the JVM.
train() {
    local kind=$1
    shift
    mkdir "$build/$kind"
    if ! run_build_step "-XX:AOTCacheOutput=$build/$kind.aot" "$@" dev.vonk.app.training.Training "$kind" "$build/$kind"; then
        rm -f "$build/$kind.aot"
        return 1
    fi
    rm -rf "${build:?}/$kind"
}

# The JVM loads all classes of a cache as it starts, so `sql` has one of its own, without gRPC. Takes more flags for the JVM.
# shellcheck disable=SC2120
make_start_up_caches() {
    local eager=() methods sql status=0
    # A server will have compiled the code that runs once for each query in its first minutes. Training gets there sooner.
    while IFS= read -r methods; do
        eager+=("-XX:CompileCommand=CompileThresholdScaling,$methods,0.02")
    done < <(
        sed -n 's/^-XX:CompileCommand=MaxNodeLimit,\(.*\),1$/\1/p' "$options/jvm.options" | grep -v -e classfile -e antlr
        printf 'dev/vonk/%s*.*\n' engine workers delta data/type
    )
    # What was compiled in training is compiled on first use. The start uses these, and is better off with the cores.
    for methods in jdk/internal/{classfile,constant,jimage} org/antlr picocli java/util/{zip,jar,regex} java/lang/{invoke,reflect,constant} sun/{invoke,reflect}; do
        eager+=("-XX:CompileCommand=CompileThresholdScaling,$methods*.*,1000.0")
    done
    { drop_server_jars && train sql "$@"; } &
    sql=$!
    train server "${eager[@]}" "$@" || status=1
    wait $sql && return $status
}
