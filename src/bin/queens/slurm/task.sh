shard=$SLURM_ARRAY_TASK_ID
task=${SLURM_ARRAY_JOB_ID}_$shard
threads=${SLURM_CPUS_PER_TASK:-$SLURM_CPUS_ON_NODE}

recorded_units() {
    cat "$run"/*/"shard-$shard-of-$shards".*"$records" 2>/dev/null | grep -ac '^unit '
}
before=$(recorded_units)

# Slurm's warning reaches only this shell, which passes it on and waits for the save.
"$queens" "${work[@]}" --shard "$shard/$shards" --threads "$threads" --fit-memory &
search_pid=$!
trap 'signalled=yes; kill -TERM "$search_pid" 2>/dev/null' USR1 TERM INT
signalled=yes
while [[ $signalled ]]; do
    signalled=
    wait "$search_pid"
    status=$?
done

# Status 3 is a clean stop. Go on from there, unless the task was cancelled or got nowhere.
if ((status == 3)); then
    # A user's default filters would hide the task.
    unset "${!SQUEUE_@}" "${!SCONTROL_@}" SLURM_CLUSTERS
    state=$(squeue --noheader --all --jobs="$task" --format='%T %r')
    if (($(recorded_units) <= before)); then
        echo "no unit was finished, so the task is not requeued: give it more time" >&2
    elif [[ $state == RUNNING* || $state == *TimeLimit ]]; then
        scontrol requeue "$task"
    fi
fi
exit "$status"
