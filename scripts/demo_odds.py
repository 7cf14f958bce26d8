"""Plays the demo's fight over many seeds and delays, for the table in docs/benchmarks/play.md."""

from statistics import mean

from uoplugin.practice.demo.fight import Fight

SEEDS = range(200)
DELAYS = (0, 0.5, 1, 2, 3, 5)


def main() -> None:
    print("| Delay | Won | Undecided | Died | Zombies slain, mean |\n|---|---|---|---|---|")
    for delay in DELAYS:
        results = [Fight(seed, delay).finish() for seed in SEEDS]
        won, died = sum(one.won for one in results), sum(one.died for one in results)
        kills = mean(one.kills for one in results)
        print(f"| {delay:g} s | {won} | {len(results) - won - died} | {died} | {kills:.1f} |")


if __name__ == "__main__":
    main()
