# snakemake --workflow-profile slurm all --default-resources slurm_account=ACCOUNT slurm_partition=PARTITION
# Each rule declares its threads, memory (mem_mb) and minutes (runtime). Change them with --set-resources.
# No job asks for more than `job_minutes`, and each model asks for a GPU unless `device` is cpu; see config/config.yaml.
executor: slurm
jobs: 100
cores: 8  # the most that one job gets
latency-wait: 60
slurm-requeue: true  # a training that nears its time limit queues itself again

# profiles/default/config.yaml explains these.
keep-going: true
rerun-incomplete: true
rerun-triggers: [mtime]
force-use-threads: true
nolock: true
scheduler: greedy

# Most cells take under a second: far less than waiting in the queue.
groups:
  compute_cell: cells
group-components:
  cells: 50  # the rule's runtime allows for as many
