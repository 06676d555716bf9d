# shellcheck shell=bash disable=SC2034
# Tez 0.9, YARN and LLAP listen on every address, so they get a network with only loopback.

# Runs a command there. Its processes end with it.
isolated=(unshare --map-root-user --net --uts --pid --fork --kill-child --mount-proc)
cannot_isolate="this needs Linux with user namespaces allowed, unshare (util-linux) and ip (iproute2)."

can_isolate() {
  "${isolated[@]}" ip link set lo up
}

# The first thing that such a command does.
enter_isolation() {
  ip link set lo up
  hostname localhost
  # Tez tells LLAP this name.
  export USER=root
}
