import json
import subprocess
import sys

import numpy as np
import pytest

from fpnlib import claims, cli, dcga, lcs, recordings
from fpnlib.claims import checkpoints
from fpnlib.claims.claim import Claim
from fpnlib.claims.measures import near
from fpnlib.dcga import algorithms, schemata
from fpnlib.lcs.state import SHARING
from fpnlib.niching import (
    DNINE,
    FPN,
    GA,
    TFS,
    Clearing,
    DeterministicCrowding,
    ProbabilisticCrowding,
    functions,
)

EVERY = [claim for part in claims.PARTS.values() for claim in part]


@pytest.mark.parametrize("part", claims.PARTS)
def test_a_quick_run_passes_and_confirms_nine_in_ten(part):
    report = claims.check(part, seed=1, jobs=1, progress=False)
    outcomes = [result.outcome for result in report if result.outcome != "skipped"]
    assert report.passed and outcomes.count("confirmed") >= 0.9 * len(outcomes), report


def no_sharing(self, fitness, niches):
    return fitness


def blind(self, fitness, niches):
    return TFS(self.radius).shared(np.ones_like(fitness), niches)


def tfs_for_fpn(self, fitness, niches):
    return TFS(self.radius).shared(fitness, niches)


def forgives_every_valley(self):
    object.__setattr__(self, "gamma", 0)


def fpn_for_tfs(self, fitness, niches):
    return FPN(self.radius).shared(fitness, niches)


@pytest.mark.parametrize(
    ("owner", "name", "broken", "ids"),
    [
        (
            FPN,
            "shared",
            tfs_for_fpn,
            "fpn-shares fpn-bound fpn-need-is-flat fpn-unequal-resources fpn-shared-fitness "
            "population-divides-evenly sparse-clusters outliers",
        ),
        (
            TFS,
            "shared",
            fpn_for_tfs,
            "tfs-shares tfs-bound fb-bound fc-bound tfs-need-grows "
            "tfs-shared-fitness tfs-depletion",
        ),
        (FPN, "shared", no_sharing, "equal-peaks-alike fpn-ranks-peaks shared-fitness-levels"),
        (FPN, "shared", tfs_for_fpn, "figure-6-3 deviation-on-unequal-peaks"),
        (Clearing, "shared", no_sharing, "clearing-winner-takes-all"),
        (
            ProbabilisticCrowding,
            "child_wins",
            DeterministicCrowding.child_wins,
            "probabilistic-restores",
        ),
        (
            DNINE,
            "__post_init__",
            forgives_every_valley,
            "valley-test dnine-finds-true-niches gamma-forgives-noise "
            "sixteen-clusters iris-has-two",
        ),
        (FPN, "shared", blind, "population-on-peaks"),
        (
            GA,
            "shared_fitness",
            lambda self, population: np.ones(len(population)),
            "no-sharing-converges",
        ),
        (
            functions,
            "bumps",
            lambda x, count: np.sin(4 * np.pi * x) ** 6,
            "fa-peaks fb-fc-peaks fd-peaks",
        ),
    ],
)
def test_a_broken_algorithm_contradicts_its_claims(owner, name, broken, ids, monkeypatch):
    monkeypatch.setattr(owner, name, broken)
    report = claims.check(only=ids.split(), jobs=1, progress=False)
    assert {result.outcome for result in report} == {"contradicted"} and not report.passed, report


@pytest.mark.parametrize(
    ("fault", "ids"),
    [
        (
            {"existence_tax": 0.0015},
            "default-steady-state exceptions-steady-state rewards-alternate",
        ),
        ({"sharing": SHARING["uniform"]}, "shares-follow-strength six-mux-forms-hierarchies"),
        (
            {"paid_bidders": 0, "pay_specificity": False},
            "active-set-starves-default paying-specificity-overgeneralises",
        ),
        ({"pay_when_wrong": False}, "six-mux-accuracy errors-are-transient"),
    ],
)
def test_a_broken_classifier_system_contradicts_its_claims(fault, ids, monkeypatch):
    honest = lcs.Settings.economy
    monkeypatch.setattr(lcs.Settings, "economy", lambda *given: honest(*given)._replace(**fault))
    report = claims.check(only=ids.split(), jobs=1, progress=False)
    assert {result.outcome for result in report} == {"contradicted"}, report


def shuffled_partition(population):
    """The right merges, of the wrong places."""
    order = np.random.default_rng(0).permutation(population.shape[1])
    return dcga.learn_linkage(population[:, order])


@pytest.mark.parametrize(
    ("owner", "name", "broken", "ids"),
    [
        (
            algorithms,
            "learn_linkage",
            shuffled_partition,
            "ecga-learns-linkage schemata-guarantee-optimum",
        ),
        (
            schemata,
            "schema_weights",
            lambda strings, f, group, *_: schemata.tally(strings, f, group)[1],
            "first-generation-proportions proportions-are-maintained",
        ),
    ],
)
def test_a_broken_dcga_contradicts_its_claims(owner, name, broken, ids, monkeypatch):
    monkeypatch.setattr(owner, name, broken)
    report = claims.check(only=ids.split(), jobs=1, progress=False)
    assert {result.outcome for result in report} == {"contradicted"}, report


def test_the_recorded_verdicts_are_todays_and_all_confirmed():
    recorded = recordings.load("verdicts").data
    today = [(claim.id, claim.statement, claim.verdict, "confirmed") for claim in EVERY]
    assert [(r["id"], r["statement"], r["verdict"], r["outcome"]) for r in recorded] == today
    assert len({claim.id for claim in EVERY}) == len(EVERY)


def test_claims_side_by_side_give_the_same_report(monkeypatch):
    ids = ("fa-peaks", "tfs-depletion", "fpn-shares", "data-sizes", "skin-has-two")
    few = [claim for claim in EVERY if claim.id in ids]
    monkeypatch.setitem(claims.PARTS, "niching", few)
    alone, together = (claims.check("niching", seed=4, jobs=jobs).results for jobs in (1, 2))
    assert alone == together and len(alone) == len(ids)


def test_a_claims_numbers_depend_only_on_the_seed():
    def measured(**options):
        return claims.check(**options).results[-1].measured

    alone = measured(only=["tfs-depletion"], seed=4, jobs=1)
    assert alone == measured(only=["ten-are-enough", "tfs-depletion"], seed=4, jobs=2)
    assert alone != measured(only=["tfs-depletion"], seed=5, jobs=1)


@pytest.mark.parametrize(
    ("centre", "tolerance", "quick", "options", "outcome", "status"),
    [
        (0, 5, True, [], "confirmed", 0),
        (0, 0.001, True, [], "inconclusive", 0),
        (0, 0.001, True, ["--full"], "inconclusive", 1),
        (9, 1, True, [], "contradicted", 1),
        (9, 1, False, [], "skipped", 0),
        (9, 1, False, ["--full"], "contradicted", 1),
    ],
)
def test_the_commands_status(
    centre, tolerance, quick, options, outcome, status, monkeypatch, capsys, tmp_path
):
    monkeypatch.setattr(checkpoints, "USUAL_FOLDER", tmp_path)

    def experiment(lab):
        return [near("noise", lab.repeat(lambda rng: rng.normal(), 30), centre, tolerance)]

    claim = Claim(
        "trial", "here", "It is so.", "0", claims.Verdict.HOLDS, "", "", experiment, quick
    )
    monkeypatch.setitem(claims.PARTS, "niching", [claim])
    assert cli.main(["verify", "niching", "--jobs", "1", "--json", *options]) == status
    (printed,) = json.loads(capsys.readouterr().out)
    assert printed["outcome"] == outcome
    assert {"id", "source", "statement", "published", "measured", "verdict"} <= set(printed)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nitching"], "'niching'"),
        (["--only", "x"], "'fd-peaks'"),
        (["--jobs", "0"], "jobs"),
        (["--seed", "-1"], "seed must be"),
    ],
)
def test_the_command_refuses_bad_arguments(arguments, message, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["verify", *arguments])
    assert message in capsys.readouterr().err


def test_help_does_not_import_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "fpnlib", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "verify" in result.stdout and "numpy" not in result.stderr
