"""The progress line of long work: a count, and the time left at the recent rate."""

from dataclasses import dataclass
from math import ceil

_MIN_SECONDS_FOR_RATE = 1.5  # a stage must run this long before the time left is estimated
_MIN_SECONDS_FOR_BAR = 1
_RECENT_SECONDS = 10  # only the recent rate counts, since a stage may start with cached or long texts
_MAX_TOTAL_AS_COUNT = 1_000_000  # a larger total counts bytes, and is shown in per cent


@dataclass(frozen=True)
class Pace:
    stage: str
    total: int
    marks: tuple[tuple[float, int], ...]  # recent pairs of (time, amount done)
    began: float  # the start time of the whole work
    stage_began: float
    share: float = 0  # of the stage. It never falls, although a total that was an estimate may grow.

    @classmethod
    def at(cls, now: float) -> "Pace":
        return cls("Starting", 1, ((now, 0),), now, now)

    def after(self, stage: str, done: int, total: int, now: float) -> "Pace":
        # An experiment keeps one count through stages with different names.
        is_same = (stage == self.stage or total == self.total > 1) and done >= self.done
        share = max(min(done / max(total, 1), 1.0), self.share * is_same)
        recent = [mark for mark in self.marks[:-1] if mark[0] > now - _RECENT_SECONDS]
        marks = (*recent, self.marks[-1]) if is_same else ()
        since = self.stage_began if is_same else now
        return Pace(stage, total, (*marks, (now, done)), self.began, since, share)

    @property
    def done(self) -> int:
        return self.marks[-1][1]

    def bar(self, now: float) -> float:
        """Return how full to draw the bar. Quick stages leave it empty, or it would jump back and forth."""
        return self.share if self.total > 1 and now - self.stage_began >= _MIN_SECONDS_FOR_BAR else 0

    def worded(self, now: float) -> str:
        """Return the progress line.

        It always has the elapsed time, so it changes even while a step reports nothing.
        """
        parts = [self.stage]
        if self.total > 1:
            parts.append(
                f"{self.share:.0%}" if self.total > _MAX_TOTAL_AS_COUNT else f"{self.done:,} of {self.total:,}"
            )
        (first, before), (last, done) = self.marks[0], self.marks[-1]
        if last - first >= _MIN_SECONDS_FOR_RATE and before < done < self.total:
            parts.append(f"about {_roughly((self.total - done) * (last - first) / (done - before))} left")
        minutes, seconds = divmod(int(now - self.began), 60)
        return " · ".join([*parts, f"{minutes}:{seconds:02} so far"])


def _roughly(seconds: float) -> str:
    return f"{5 * ceil(seconds / 5)} s" if seconds <= 55 else f"{max(1, round(seconds / 60))} min"
