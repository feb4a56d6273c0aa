"""Time the tools beside their peers: whole-process wall time, the best of several interleaved runs.

Run it with CPython 3.13, which is the first peer and whose library is the default corpus.

  front    each stage on the corpus, against the module of CPython that does its job
  views    JSON, rows and text views, against the same tool's YAML
  startup  each tool on a ten-line file
  memory   peak memory on the corpus, and on ten times the corpus
  vm       pyvm on a folder of programs, with outputs compared
"""

import argparse
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
STAGES = ["pytok", "pyparse", "pysym", "pycomp"]
VIEWS = {
    "pytok": ["--json", "--rows", "--text", "--source"],
    "pyparse": ["--json", "--rows", "--dump", "--unparse"],
    "pysym": ["--json", "--rows", "--text"],
    "pycomp": ["--json", "--rows"],
    "pydis": ["--json", "--rows"],
}

Command = list[str]
Pipeline = list[Command]


@dataclass
class Run:
    seconds: float
    output: bytes


def run(pipeline: Pipeline, capture: bool = False) -> Run:
    """Time commands joined by pipes. Any failure ends the benchmark."""
    processes: list[subprocess.Popen[bytes]] = []
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        for command in pipeline:
            source = processes[-1].stdout if processes else None
            sink = subprocess.PIPE if capture or command is not pipeline[-1] else subprocess.DEVNULL
            processes.append(subprocess.Popen(command, stdin=source or subprocess.DEVNULL, stdout=sink, stderr=errors))
            if source:
                source.close()
        output = processes[-1].communicate()[0]
        failed = [process.wait() for process in processes]
        seconds = time.perf_counter() - start
        if any(failed):
            errors.seek(0)
            sys.exit(f"{' | '.join(map(shlex.join, pipeline))[:300]} failed:\n{errors.read()[-2000:].decode()}")
    return Run(seconds, output)


def race(pipelines: Sequence[Pipeline], runs: int, capture: bool = False) -> list[Run]:
    """Each pipeline's best run. They take turns, so that a busy moment hurts them alike."""
    rounds = [[run(pipeline, capture) for pipeline in pipelines] for _ in range(runs)]
    return [min(results, key=lambda result: result.seconds) for results in zip(*rounds, strict=True)]


def row(label: str, *cells: str) -> None:
    print(f"{label:<34}" + "".join(f"{cell:>12}" for cell in cells), flush=True)


def compare(label: str, ours: Pipeline, peer: Pipeline, target: float, runs: int) -> None:
    mine, theirs = (result.seconds for result in race([ours, peer], runs))
    verdict = "" if theirs / mine >= target else "MISSED"
    row(label, f"{mine * 1000:.1f}", f"{theirs * 1000:.1f}", f"{theirs / mine:.2f}x", f"{target}x", verdict)


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options = options
        self.scratch = scratch
        self.list = scratch / "files"

    def tool(self, name: str, *arguments: str) -> Command:
        return [str(self.options.bin / name), *arguments]

    def on_corpus(self, name: str, *arguments: str) -> Command:
        return self.tool(name, *arguments, "--files0-from", str(self.list))

    def peer(self, job: str) -> Pipeline:
        return [[sys.executable, "-I", str(HERE / "peers.py"), job, str(self.list)]]

    def joined(self, *arguments: str) -> Pipeline:
        return [self.on_corpus(STAGES[0], *arguments), *(self.tool(name, *arguments) for name in STAGES[1:])]

    def corpus(self) -> list[str]:
        """List the corpus for the tools, leaving out what CPython refuses."""
        if not self.list.exists():
            done = run([[sys.executable, "-I", str(HERE / "peers.py"), "list", str(self.options.corpus)]], True)
            self.list.write_bytes(done.output)
        files = os.fsdecode(self.list.read_bytes()).split("\0")[:-1]
        print(f"{len(files)} files, {sum(map(os.path.getsize, files)) / 1e6:.1f} MB")
        return files

    def front(self) -> None:
        files, runs = self.corpus(), self.options.runs
        if run(self.joined(), True).output != run([self.on_corpus("pycomp")], True).output:
            sys.exit("the pipeline and pycomp alone write different code")
        row("", "ours, ms", "peer, ms", "ratio", "target")
        for name, job, target in [
            ("pytok", "tokenize", 10),
            ("pyparse", "parse", 5),
            ("pysym", "symtable", 3),
            ("pycomp", "compile", 3),
            ("pydis", "dis", 20),
        ]:
            compare(f"{name} -j1 / {job}", [self.on_corpus(name, "-j1")], self.peer(job), target, runs)
        compare("four stages in pipes / compile", self.joined(), self.peer("compile"), 2, runs)
        if ruff := shutil.which(self.options.ruff):
            os.environ["RAYON_NUM_THREADS"] = "1"
            check = [ruff, "check", "--isolated", "--no-cache", "--exit-zero", "--select", "E902", *files]
            compare("pyparse -q -j1 / ruff", [self.on_corpus("pyparse", "-q", "-j1")], [check], 2, runs)
        else:
            print(f"{self.options.ruff} is not installed, so pyparse -q has no peer")

    def views(self) -> None:
        self.corpus()
        row("", "view, ms", "default, ms", "cost")
        cases = [
            (f"{name} -j1 {view}", [self.on_corpus(name, "-j1", view)], [self.on_corpus(name, "-j1")])
            for name, views in VIEWS.items()
            for view in views
        ]
        for label, *pipelines in [*cases, ("four stages in pipes --json", self.joined("--json"), self.joined())]:
            view, default = (result.seconds for result in race(pipelines, self.options.runs))
            row(label, f"{view * 1000:.0f}", f"{default * 1000:.0f}", f"{view / default:.2f}x")

    def startup(self) -> None:
        file = str(HERE.parents[1] / "man/examples/primes.py")
        runs = 10 * self.options.runs
        row("", "ours, ms", "peer, ms", "ratio", "target")
        for name, module in zip([*STAGES, "pydis"], ["tokenize", "ast", "symtable", "dis", "dis"], strict=True):
            peer = [sys.executable, "-m", module, file]
            compare(f"{name} / python -m {module}", [self.tool(name, file)], [peer], 20, runs)
        compare("pyvm -c pass / python", [self.tool("pyvm", "-c", "pass")], [[sys.executable, "-c", "pass"]], 10, runs)

    def peak_megabytes(self, command: Command) -> str:
        """A child's peak starts from its parent's, so a small program must be the parent."""
        report = self.scratch / "peak"
        run([["time", "-f", "%M", "-o", str(report), *command]])
        return f"{int(report.read_text()) / 1024:.1f}"

    def memory(self) -> None:
        self.corpus()
        tenfold = self.scratch / "tenfold"
        tenfold.write_bytes(10 * self.list.read_bytes())
        row("", "once, MB", "tenfold, MB")
        for name in VIEWS:
            commands = [self.tool(name, "-j1", "--files0-from", str(files)) for files in (self.list, tenfold)]
            row(f"{name} -j1", *map(self.peak_megabytes, commands))

    def vm(self) -> None:
        peers = {"CPython 3.13": [sys.executable]}
        for name, _, command in (peer.partition("=") for peer in self.options.peer):
            peers[name] = ["env", *shlex.split(command)]
        row("", "pyvm, ms", *peers)
        ratios = []
        for program in sorted(self.options.programs.glob(f"{self.options.only}.py")):
            pipelines = [[[*command, str(program)]] for command in [self.tool("pyvm"), *peers.values()]]
            ours, *theirs = race(pipelines, self.options.runs, capture=True)
            if any(result.output != ours.output for result in theirs):
                sys.exit(f"{program}: the outputs differ")
            ratios.append([result.seconds / ours.seconds for result in theirs])
            row(program.stem, f"{ours.seconds * 1000:.0f}", *(f"{ratio:.2f}x" for ratio in ratios[-1]))
        means = map(statistics.geometric_mean, zip(*ratios, strict=True))
        row("geometric mean of pyvm's lead", "", *(f"{mean:.2f}x" for mean in means))


PARTS: dict[str, Callable[[Bench], None]] = {
    part.__name__: part for part in (Bench.front, Bench.views, Bench.startup, Bench.memory, Bench.vm)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", choices=PARTS, help="the default is all of them")
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), help="where the tools are")
    parser.add_argument("--runs", type=int, default=3, metavar="N")
    parser.add_argument("--corpus", type=Path, default=Path(sysconfig.get_path("stdlib")), metavar="DIRECTORY")
    parser.add_argument("--ruff", default="ruff", metavar="PROGRAM")
    parser.add_argument("--programs", type=Path, default=HERE / "programs", metavar="DIRECTORY")
    parser.add_argument("--only", default="*", metavar="GLOB", help="the programs to run, without .py")
    parser.add_argument(
        "--peer", action="append", default=[], metavar="NAME=COMMAND", help="such as 'JIT=PYTHON_JIT=1 python3.15'"
    )
    options = parser.parse_args()
    if sys.version_info[:2] != (3, 13):
        parser.error("run this with CPython 3.13")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, Path(scratch))
        for part in options.parts or PARTS:
            print(f"\n== {part}")
            PARTS[part](bench)


if __name__ == "__main__":
    main()
