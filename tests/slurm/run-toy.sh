#!/usr/bin/env bash
# Runs the toy study through profiles/slurm on a throw-away one-node Slurm that listens on loopback only.
# Needs root, and Debian's slurm-wlm and munge. Further arguments replace the target `all`.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)

for program in munged slurmctld slurmd; do
    command -v $program >/dev/null || { echo "$program is missing: apt-get install slurm-wlm munge" >&2; exit 1; }
done
[ "$(id -u)" = 0 ] || { echo "slurmd must run as root" >&2; exit 1; }

state=$(mktemp -d)
chmod 755 "$state"
mkdir "$state"/{bin,controller,node,project}
trap 'kill $(jobs -p) 2>/dev/null; wait; echo "Logs and results are in $state"' EXIT

export SLURM_CONF=$state/slurm.conf
node=$(hostname -s)
cat >"$SLURM_CONF" <<CONF
ClusterName=toy
SlurmctldHost=$node(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
# There is no accounting database, so finished jobs must stay visible to squeue.
MinJobAge=3600
NodeName=$node NodeAddr=127.0.0.1 CPUs=$(nproc --all) RealMemory=1000000
PartitionName=toy Nodes=ALL Default=YES State=UP
CONF

# The executor plugin clears SLURM_* variables, so the commands have to bring the configuration with them.
for command in sacct sbatch scancel scontrol sinfo squeue srun; do
    printf '#!/bin/sh\nSLURM_CONF=%s exec %s "$@"\n' "$SLURM_CONF" "$(command -v $command)" >"$state/bin/$command"
    chmod +x "$state/bin/$command"
done
PATH=$state/bin:$PATH

(umask 077 && head -c 1024 /dev/urandom >"$state/munge.key")
munged --foreground --key-file="$state/munge.key" --socket="$state/munge.socket" --pid-file="$state/munged.pid" \
    --seed-file="$state/munged.seed" 2>"$state/munged.log" &
sleep 1
slurmctld -D 2>"$state/slurmctld.log" &
slurmd -D 2>"$state/slurmd.log" &
for _ in $(seq 30); do
    [ "$(sinfo --noheader --format=%t 2>/dev/null)" = idle ] && break
    sleep 1
done
sinfo

cd "$state/project"
"$root/.venv/bin/debiaslab" run --study toy "${@:-all}" --workflow-profile "$root/profiles/slurm" \
    --config device=cpu --slurm-status-command squeue --slurm-no-account \
    --slurm-init-seconds-before-status-checks 2 --seconds-between-status-checks 2
echo "Slurm ran $(squeue --noheader --states=completed | wc -l) jobs, which made $(find results -path '*/cells/*.json' | wc -l) cells."
