# shellcheck shell=bash
# shellcheck disable=SC2034 # The launcher reads heap.
# Sizes the heap, which is fixed before Java can read the command line.

# Sets `memory_megabytes` from --memory, which only a JVM that has yet to start can obey. Arguments after a script are its own.
read_memory_option() {
    local command=${1-} size
    memory_megabytes=""
    while [[ $# -gt 1 ]]; do
        shift
        case $1 in
            --memory=* | --driver-memory=*) size=${1#*=} ;;
            --memory | --driver-memory) [[ $# -gt 1 ]] || break; shift; size=$1 ;;
            --) break ;;
            --*=* | --stack-trace | --ui | --no-*) continue ;;
            # The other options of `submit` all take a value.
            -*) [[ $command != submit && $1 != --conf ]] || shift; continue ;;
            *) if [[ $command == submit ]]; then break; else continue; fi ;;
        esac
        local pattern='^([1-9][0-9]{0,6})([mMgG])[bB]?$' megabytes=0
        if [[ $size =~ $pattern ]]; then
            megabytes=${BASH_REMATCH[1]}
            [[ ${BASH_REMATCH[2]} == [mM] ]] || megabytes=$((megabytes * 1024))
        fi
        if [[ $megabytes -lt 256 ]]; then
            echo "--memory takes a size of at least 256m, such as 384m or 8g, and not '$size'." >&2
            exit 2
        fi
        memory_megabytes=$megabytes
    done
}

# Sets `heap` so that the whole process stays within --memory, or within most of a small machine or container.
size_heap() {
    local megabytes=$memory_megabytes bytes="" limit
    if [[ -z $megabytes ]]; then
        if [[ -r /proc/meminfo ]]; then read -r _ megabytes _ </proc/meminfo; else bytes=$(sysctl -n hw.memsize); fi
        megabytes=$((${megabytes:-0} / 1024))
        for limit in /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes; do
            [[ ! -r $limit ]] || read -r bytes <$limit
        done
        if [[ $bytes =~ ^[0-9]+$ ]] && ((megabytes == 0 || bytes >> 20 < megabytes)); then megabytes=$((bytes >> 20)); fi
        if ((megabytes >= 4096)); then
            heap=(-XX:MaxNewSize=512m)
            return
        fi
        megabytes=$((megabytes * 7 / 8))
    fi
    # Outside the heap lie classes, compiled code, stacks and network buffers, and the collector's tables.
    local outside=$((176 + megabytes / 16))
    megabytes=$((outside < megabytes / 2 ? megabytes - outside : megabytes / 2))
    # What operators hold must fit in the old generation, so the young one gets less than its usual third.
    heap=("-Xmx${megabytes}m" "-XX:MaxNewSize=$((megabytes < 1920 ? megabytes / 5 : 384))m")
}
