rule render_table:
    """Write a table as Markdown, LaTeX and CSV."""
    input:
        pipeline.inputs(paths.TABLE),
    output:
        paths.TABLE,
        paths.TEX_TABLE,
        paths.CSV_TABLE,
    log:
        paths.log_of(paths.TABLE),
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        command=pipeline.command(paths.TABLE),
        job=pipeline.job(paths.TABLE),
    shell:
        STEP


rule draw_figure:
    """Draw a table's figure."""
    input:
        pipeline.inputs(paths.FIGURE),
    output:
        paths.FIGURE,
        paths.PDF_FIGURE,
    log:
        paths.log_of(paths.FIGURE),
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        command=pipeline.command(paths.FIGURE),
        job=pipeline.job(paths.FIGURE),
    shell:
        STEP


rule write_report:
    """Write the report, with the figures that span tables."""
    input:
        pipeline.inputs(paths.REPORT),
    output:
        paths.REPORT,
        [f"{paths.REPORTS}/{name}" for name in ("report.html", "tables.tex", "cells.json")],
    log:
        paths.log_of(paths.REPORT),
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        command=pipeline.command(paths.REPORT),
        job=pipeline.job(paths.REPORT),
    shell:
        STEP
