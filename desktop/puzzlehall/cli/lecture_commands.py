"""The commands that take a lecture."""

import sys
from argparse import Namespace

from puzzlehall import startup
from puzzlehall.lectures.shelf import fault_report, find_lecture, load_lecture, require_steps
from puzzlehall_models.errors import InputError
from puzzlehall_models.units import counted


def check(arguments: Namespace) -> None:
    lecture = load_lecture(path := find_lecture(arguments.lecture))
    if report := fault_report(lecture, path):
        raise InputError(report)
    require_steps(lecture, path)
    print(f"{path}: {counted(len(lecture.steps), 'step')}, no faults.")


def present(arguments: Namespace) -> None:
    lecture = load_lecture(path := find_lecture(arguments.lecture))
    require_steps(lecture, path)
    app = startup.application(display=True)
    if report := fault_report(lecture, path):
        print(f"puzzlehall: {report}\nSteps with faults are skipped.", file=sys.stderr)
    from puzzlehall.window.launch import Manner, launch

    launch(app, path, Manner.REHEARSE if arguments.rehearse else Manner.PRESENT)
