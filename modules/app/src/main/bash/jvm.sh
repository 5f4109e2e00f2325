# shellcheck shell=bash
# shellcheck disable=SC2154 # The scripts that source this one set options, the folder of jvm.options.
# What is the same for a launch and for the training run that prepares it.

# Starting roomy spares full collections, and costs nothing until the pages are touched.
jvm_flags=("@$options/jvm.options" -XX:MaxRAMPercentage=70 -XX:InitialRAMPercentage=9)
[[ $OSTYPE != linux* ]] || jvm_flags+=("@$options/jvm-linux.options")

# Java encodes arguments and file names as the locale says, and the C locale has no letters beyond ASCII.
use_utf8_locale() {
    local letter='é'
    [[ ${#letter} -gt 1 && $OSTYPE != darwin* ]] || return 0
    export LC_ALL=C.UTF-8
}

# Shortens `classpath` for `sql`, which serves nothing. Java opens every jar when it first looks for a service.
drop_server_jars() {
    local jars jar
    IFS=: read -r -a jars <<<"$classpath"
    classpath=
    for jar in "${jars[@]}"; do
        case ${jar##*/} in
            grpc-* | guava-* | protobuf-* | vonk-protocol-* | org.eclipse.*) ;;
            *) classpath=${classpath:+$classpath:}$jar ;;
        esac
    done
}
