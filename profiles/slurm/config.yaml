# snakemake --workflow-profile slurm all --default-resources slurm_account=ACCOUNT slurm_partition=PARTITION
# Each rule declares its threads, memory (mem_mb) and minutes (runtime). Change them here with `set-resources`.
# No job asks for more than `job_minutes`, in config/config.yaml.
executor: slurm
jobs: 100
cores: 8  # the most that one job gets
latency-wait: 60

keep-going: true
rerun-incomplete: true
scheduler: greedy

# The login node has no GPU, so the rules cannot tell by themselves that there are some.
set-resources:
  train_attention: {gpu: 1}
  predict_attention: {gpu: 1}
  train_roberta: {gpu: 1}
  predict_roberta: {gpu: 1}
  classify_professions: {gpu: 1}
  probe_model: {gpu: 1}

# Most cells take under a second: far less than waiting in the queue.
groups:
  compute_cell: cells
  render_table: tables
group-components:
  cells: 50
  tables: 20
