#!/usr/bin/env bash
# Runs a command on a throwaway host that a kubelet may take over. The host has its own network, mounts, processes and
# cgroups, so it changes none of the machine's settings, cannot reach the outside, and leaves nothing behind.
set -euo pipefail
controllers=(blkio cpu cpuacct cpuset devices freezer memory pids)

# The cgroup that this process is in, as a folder.
cgroup_of() {
  echo "/sys/fs/cgroup/$1$(grep -E "[:,]$1[:,]" /proc/self/cgroup | cut -d: -f3)"
}

enter_host() {
  groups=()
  for controller in "${controllers[@]}"; do groups+=("$(cgroup_of "$controller")/kubegate-node-$$"); done
  trap remove_host EXIT
  mkdir -p "${groups[@]}"
  # A new cpuset has no processors and no memory.
  for setting in cpuset.cpus cpuset.mems; do
    cat "$(cgroup_of cpuset)/$setting" >"$(cgroup_of cpuset)/kubegate-node-$$/$setting"
  done
  # By default, all of the host's programs together would get as much processor time as one program outside.
  echo 4096 >"$(cgroup_of cpu)/kubegate-node-$$/cpu.shares"
  (
    for group in "${groups[@]}"; do echo "$BASHPID" >"$group/cgroup.procs"; done
    exec unshare --cgroup --ipc --mount --net --pid --uts --mount-proc --kill-child bash "$0" "$@"
  ) &
  wait $!
}

remove_host() {
  # When the first process of a PID namespace ends, the kernel ends all the others. Their cgroups empty a moment later.
  for job in $(jobs -pr); do kill -KILL "$job"; done
  for _ in {1..50}; do
    for group in "${groups[@]}"; do [ ! -d "$group" ] || find "$group" -depth -type d -delete 2>/dev/null || true; done
    ls -d "${groups[@]}" 2>/dev/null | grep -q . || return 0
    sleep 0.2
  done
}

set_up_network() {
  hostname real-node
  ip link set lo up
  ip link add uplink up type bridge
  # sharedNode.ts has this address too. The kubelet and kube-proxy want a default route, and this one leads nowhere.
  ip address add 10.200.0.1/24 dev uplink
  ip route add default dev uplink
  echo 1 >/proc/sys/net/ipv4/ip_forward
}

set_up_mounts() {
  # All state is in memory, and so goes with the namespace.
  for folder in /run /var/lib /var/log; do mount -t tmpfs -o mode=755 state "$folder"; done
  export TMPDIR=/run/tmp
  mkdir -m 1777 "$TMPDIR"

  # The kubelet insists on setting these, and they belong to the whole machine. It gets plain files in their place.
  for setting in /proc/sys/{vm/{overcommit_memory,panic_on_oom},kernel/{panic,panic_on_oops,keys/root_max{keys,bytes}}}; do
    [ -f "$setting" ] || continue
    copy=$(mktemp)
    cat "$setting" >"$copy"
    mount --bind "$copy" "$setting"
  done

  # A hierarchy that is mounted inside the cgroup namespace has the host's own group as its root.
  hierarchies=$(cut -d: -f2 /proc/self/cgroup | grep -E "(^|,)($(IFS='|' && echo "${controllers[*]}"))(,|$)")
  umount --lazy /sys/fs/cgroup
  mount -t tmpfs cgroups /sys/fs/cgroup
  for hierarchy in $hierarchies; do
    mount --mkdir -t cgroup -o "$hierarchy" cgroup "/sys/fs/cgroup/$hierarchy"
  done
  # The kubelet mounts volumes that must show up inside containers.
  mount --make-rshared /
}

if [ $$ -ne 1 ]; then
  enter_host "$@"
else
  set_up_network
  set_up_mounts
  # This shell stays, as the process that reaps the containers' orphans.
  "$@" &
  wait $!
fi
