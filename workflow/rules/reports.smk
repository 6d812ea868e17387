from debiaslab.stages.reports import DrawFigure, RenderTable, WriteReport


rule render_table:
    """Write a table as Markdown, LaTeX and CSV."""
    input:
        cells=reads(RenderTable, "table"),
    output:
        markdown="reports/{study}/tables/{table}.md",
        latex="reports/{study}/tables/{table}.tex",
        csv="reports/{study}/tables/{table}.csv",
    log:
        log_of(RenderTable.PATH),
    localrule: not workflow.is_main_process  # within a cluster job, a group shares its workers
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    run:
        perform(output.markdown, threads, conda_env)


rule draw_figure:
    """Draw a table's figure."""
    input:
        cells=reads(DrawFigure, "table"),
    output:
        png="reports/{study}/figures/{table}.png",
        pdf="reports/{study}/figures/{table}.pdf",
    log:
        log_of(DrawFigure.PATH),
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    run:
        perform(output.png, threads, conda_env)


rule write_report:
    """Write the report, with the figures that span tables."""
    input:
        cells=reads(WriteReport, "tables"),  # of all tables
    output:
        markdown="reports/{study}/report.md",
        html="reports/{study}/report.html",
        latex="reports/{study}/tables.tex",
        cells="reports/{study}/cells.json",
    log:
        log_of(WriteReport.PATH),
    conda:
        "../../envs/main.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    run:
        perform(output.markdown, threads, conda_env)
