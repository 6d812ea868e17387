from debiaslab.stages.reports import DrawFigure, RenderTable, WriteReport

# With `update`, Snakemake leaves the old files in place, so they outlast a job that fails, and the job sees any edit.
# The rules are local, since they take less time than submitting them.


rule render_table:
    """Write a table as Markdown, LaTeX and CSV."""
    input:
        cells=reads(RenderTable, "table"),
        key=key(RenderTable),
    output:
        markdown=update("reports/{study}/tables/{table}.md"),
        latex=update("reports/{study}/tables/{table}.tex"),
        csv=update("reports/{study}/tables/{table}.csv"),
    log:
        log_of(RenderTable.PATH),
    priority: 2
    localrule: True
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=pipeline.minutes(10),
    run:
        perform(rule, output.markdown, threads, conda_env)


rule draw_figure:
    """Draw a table's figure."""
    input:
        cells=reads(DrawFigure, "table"),
        key=key(DrawFigure),
    output:
        png=update("reports/{study}/figures/{table}.png"),
        pdf=update("reports/{study}/figures/{table}.pdf"),
    log:
        log_of(DrawFigure.PATH),
    priority: 2
    localrule: True
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=pipeline.minutes(10),
    run:
        perform(rule, output.png, threads, conda_env)


rule write_report:
    """Write the report, with the figures that span tables."""
    input:
        cells=reads(WriteReport, "tables"),  # of all tables
        key=key(WriteReport),
    output:
        markdown=update("reports/{study}/report.md"),
        html=update("reports/{study}/report.html"),
        latex=update("reports/{study}/tables.tex"),
        cells=update("reports/{study}/cells.json"),
    log:
        log_of(WriteReport.PATH),
    priority: 2
    localrule: True
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=pipeline.minutes(10),
    run:
        perform(rule, output.markdown, threads, conda_env)
