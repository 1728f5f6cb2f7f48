"""Simulate cases, and train and test the judge."""

import shutil

from joblib import Memory
from pydantic import NonNegativeInt, PositiveInt
from torch.utils.tensorboard import SummaryWriter

from simulation.languages import simulate_all
from simulation.learning import learn
from simulation.pairs import learn_pairs
from simulation.priors import learn_priors
from simulation.tables import tables
from stylonet.cli.job import Job
from stylonet.errors import InputError, user_path
from stylonet.reporting import terminal
from stylonet.settings import Section
from stylonet.storage.models import SHIPPED_JUDGE, load_judge, save_judge, save_pair_judge


class TrainJudge(Section):
    pools: str
    cases: PositiveInt
    cache: str
    ship: bool
    seed: NonNegativeInt


def run(job: Job) -> None:
    asked = job.settings(TrainJudge)
    if not (pools := user_path(asked.pools)).is_dir():
        raise InputError(f"{pools}: there is no such folder. Give one with a folder for each pool.")
    cache = Memory(user_path(asked.cache), verbose=0)
    cases, pairs = simulate_all(pools, asked.cases, asked.seed, cache)
    priors = learn_priors(cases, load_judge().priors)
    with SummaryWriter(job.folder / "tensorboard") as events:

        def watch(name: str, step: int, cost: float) -> None:
            events.add_scalar(f"cllr/{name}", cost, step)

        learned = learn(cases, priors, asked.seed, watch)
        of_pairs = learn_pairs(pairs, asked.seed, watch)
    save_judge(learned.judge, job.folder / "judge")
    save_pair_judge(of_pairs.judge, job.folder / "judge")
    for pool, judge in learned.without.items():  # for benchmarks on these pools
        save_judge(judge, job.folder / "without" / pool)
    for pool, pair_judge in of_pairs.without.items():
        save_pair_judge(pair_judge, job.folder / "without" / pool)
    found = tables(learned.answers) | {"splice": learned.splices, "pair": of_pairs.table}
    for name, table in found.items():
        table.to_csv(job.folder / f"by_{name}.csv", index=False)
        terminal.show_table(f"By {name}", table.round(3).to_dict("records"), f"by_{name}.csv")
    if asked.ship:
        shutil.copytree(job.folder / "judge", SHIPPED_JUDGE, dirs_exist_ok=True)
    terminal.say(f"Files: {job.folder}")
