#!/bin/sh
# An engine with a fault: engine.sh REAL-ENGINE FOLDER FAULT [N]
#
# It passes all on to the real engine, but for the fault, which strikes at the Nth `go` (the first by default)
# and only once for each FOLDER, so that a restarted engine plays on. Each start adds its process id to
# FOLDER/pids, and FOLDER/heard keeps all that it was sent.
engine=$1 folder=$2 fault=$3 left=${4:-1}
echo $$ >>"$folder/pids"
exec 3>&1

case $fault in
slow-start) sleep 1.2 ;;
mute) exec sleep 100 ;;
named) printf 'id name %s\n' "$(cat "$folder/name")" ;;
esac

strikes() {
    left=$((left - 1))
    [ "$left" -eq 0 ] && mkdir "$folder/struck" 2>/dev/null
}

# Succeeds where the real engine should not see this `go`.
misbehave() {
    case $fault in
    exit) exit ;;
    crash) kill -KILL $$ && exit ;;
    silent) sleep 300 ;;
    chatter) while echo 'info string still thinking' >&3; do :; done ;;
    late) sleep 3 && return 1 ;;
    dawdle) sleep 0.1 && return 1 ;;
    illegal | named) printf 'bestmove %s\n' "$(cat "$folder/move")" >&3 ;;
    forfeit) printf 'info string ERROR: time forfeit: too slow\nbestmove (none)\n' >&3 ;;
    stall) kill -STOP "$PPID" && sleep 0.5 && kill -CONT "$PPID" && return 1 ;;
    stalled-forfeit)
        kill -STOP "$PPID" && sleep 0.5 && kill -CONT "$PPID"
        printf 'info string ERROR: time forfeit: too slow\nbestmove (none)\n' >&3
        ;;
    flood)
        dd if=/dev/zero bs=1024 count=1024 >&2
        printf '\nbestmove z9z9\n' >&2
        printf '%0200000d\n\nbestmoves are near\n' 0 >&3
        return 1
        ;;
    *) return 1 ;;
    esac
}

while read -r line; do
    printf '%s\n' "$line" >>"$folder/heard"
    case $line in
    uci | ugi) printf '%sok\n' "$line" >&3 && continue ;; # It has no name and lists no option.
    go*) strikes && misbehave && continue ;;
    esac
    case $fault:$line in
    tardy:go*) sleep 0.1 ;; # This fault strikes at every `go`.
    esac
    printf '%s\n' "$line"
done | "$engine"
