#!/usr/bin/env bats
# The cookbook's recipe for several machines, against an sshd of the test's own on loopback.

load helper

teardown() {
    [[ -z ${server-} ]] || kill "$server"
}

start_server() {
    local port
    port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
    ssh-keygen -q -t ed25519 -N '' -f host_key
    ssh-keygen -q -t ed25519 -N '' -f user_key
    cat >sshd_config <<END
ListenAddress 127.0.0.1:$port
HostKey $PWD/host_key
AuthorizedKeysFile $PWD/user_key.pub
AuthenticationMethods publickey
StrictModes no
PidFile none
END
    echo "[127.0.0.1]:$port $(cat host_key.pub)" >known_hosts
    cat >ssh_config <<END
Host worker
HostName 127.0.0.1
Port $port
IdentityFile $PWD/user_key
IdentitiesOnly yes
IdentityAgent none
UserKnownHostsFile $PWD/known_hosts
BatchMode yes
END
    "$sshd" -t -f sshd_config
    "$sshd" -D -f sshd_config -E "$PWD/log" 3>&- &
    server=$!
    until grep -qs 'Server listening' log; do
        kill -0 "$server"
        sleep 0.05
    done
}

@test "GNU parallel over ssh gives the same documents as a local run" {
    sshd=/usr/sbin/sshd
    need "$sshd"
    ((EUID != 0)) || mkdir -p /run/sshd # which root's sshd insists on
    start_server
    export PARALLEL_HOME=$PWD
    pytok "$ROOT/tests/bench/programs" |
        parallel --ssh "ssh -F $PWD/ssh_config" --sshlogin 2/worker --keep-order --block 200k \
            --pipe --recstart '---\n' "$PYSTAGE_BIN/pycomp" >remote.yaml
    pycomp "$ROOT/tests/bench/programs" | cmp - remote.yaml
    (($(grep -c 'Accepted publickey' log) > 2))
}
