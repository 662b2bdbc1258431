"""The whole book with NHANES. Its files are kept in $NHANES, or downloaded to nhanes/."""

import os

from commands import report
from shell import empty_folder


def main():
    build = [
        "build",
        "--nhanes",
        os.environ.get("NHANES", "nhanes"),
        "--out",
        empty_folder("nhanes"),
    ]
    report({"`build --nhanes`, cold": build, "The same again": build})
