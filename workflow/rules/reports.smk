rule render_table:
    """Write a table as Markdown, LaTeX and CSV."""
    input:
        pipeline.inputs(paths.TABLE + ".md"),
    output:
        multiext(paths.TABLE, ".md", ".tex", ".csv"),
    log:
        paths.log_of(paths.TABLE + ".md"),
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        command=pipeline.command(paths.TABLE + ".md"),
        job=pipeline.job(paths.TABLE + ".md"),
    shell:
        STEP


rule draw_figure:
    """Draw a table's figure."""
    input:
        pipeline.inputs(paths.FIGURE + ".png"),
    output:
        multiext(paths.FIGURE, ".png", ".pdf"),
    log:
        paths.log_of(paths.FIGURE + ".png"),
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        command=pipeline.command(paths.FIGURE + ".png"),
        job=pipeline.job(paths.FIGURE + ".png"),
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
