from snakemake.utils import min_version

min_version("9.17")

IS_MAIN = workflow.snakefile == workflow.main_snakefile  # false under `module` or `include:`


include: "workflow/rules/common.smk"
include: "workflow/rules/sources.smk"
include: "workflow/rules/glove.smk"
include: "workflow/rules/embeddings.smk"
include: "workflow/rules/checks.smk"
include: "workflow/rules/methods.smk"
include: "workflow/rules/tokens.smk"
include: "workflow/rules/nli.smk"
include: "workflow/rules/professions.smk"
include: "workflow/rules/allennlp.smk"
include: "workflow/rules/pretrained.smk"
include: "workflow/rules/probed.smk"
include: "workflow/rules/cells.smk"
include: "workflow/rules/reports.smk"


rule all:
    """Every table and figure of the study, and its report."""
    default_target: IS_MAIN
    input:
        pipeline.targets("all"),


rule papers:
    """A report of the papers' own tables from one seed, in reports/STUDY/papers/. `all` does this first."""
    input:
        pipeline.targets("papers"),


rule intrinsic:
    """The tables that need no trained model."""
    input:
        pipeline.targets("intrinsic"),


rule nli:
    """The tables that need NLI models."""
    input:
        pipeline.targets("nli"),


rule oscar:
    """The tables of the OSCaR paper."""
    input:
        pipeline.targets("oscar"),


rule double_hard:
    """The tables and figures of [RE] Double-Hard."""
    input:
        pipeline.targets("double_hard"),


rule coref:
    """The coreference table."""
    input:
        pipeline.targets("coref"),
