"""Does generated data rank detectors as people's labels do, and does tuning on it help?

    export PYTHONPATH=benchmarks
    python -m detectors.jobs WORK [--limit N]      the samples, and the work for each model
    python benchmarks/detectors/infer.py WORK      runs the models, on any machine
    python -m detectors.checksum WORK              runs our own checker
    python -m detectors.report WORK                predictions files, and tables in Markdown

The report has the detectors whose work is complete. docs/score-detectors.md gives the method.
"""
