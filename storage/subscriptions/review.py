"""What /review asks about: doubtful papers, evidence for a choice, and overruled verdicts."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from storage.models.matches import Match, Outcome
from storage.session import Session


@dataclass(frozen=True)
class Doubt:
    subscription: int
    paper: int
    printed: str  # the author as the paper spells them
    outcome: Outcome  # UNSURE or NOT
    reason: str
    likelihood: float  # that the paper is the person's, from 0 to 1


@dataclass(frozen=True)
class JointPaper:
    """A followed name on a paper of another followed name."""

    person: int
    paper: int
    authors: int  # how many the paper has


async def doubts(db: Session, subscriptions: Iterable[int], since: datetime) -> list[Doubt]:
    """Doubtful and held-back papers without an answer, the likeliest first.

    A paper is left out if another subscription of the destination matched it more surely. Choosing
    a person or importing a file can claim a paper as theirs without posting it. Such a paper is
    still listed, so that Yes can post it.
    """
    rows = await db.all(
        """
        SELECT m.subscription, m.paper, m.printed, m.outcome, m.reason,
               max(m.likelihood) AS likeliest
        FROM json_each(:ids) AS wanted
        CROSS JOIN subscriptions AS s ON s.id = wanted.value
        CROSS JOIN matches AS m ON m.subscription = s.id AND m.outcome IN ('unsure', 'not')
        WHERE m.at >= :since
        AND NOT EXISTS (
            SELECT 1 FROM claims WHERE person = s.person AND paper = m.paper
            AND (NOT theirs OR EXISTS (
                SELECT 1 FROM events WHERE destination = s.destination AND paper = m.paper)))
        AND NOT EXISTS (
            SELECT 1 FROM matches AS other
            CROSS JOIN subscriptions AS sibling ON sibling.id = other.subscription
            WHERE other.paper = m.paper AND sibling.destination = s.destination
            AND (other.outcome = 'theirs' OR other.outcome = 'unsure' AND m.outcome = 'not'))
        GROUP BY m.subscription, m.paper
        ORDER BY m.outcome = 'not', likeliest DESC, m.paper DESC
        """,
        ids=list(subscriptions),
        since=since,
    )
    return [
        Doubt(
            row["subscription"],
            row["paper"],
            row["printed"],
            Outcome(row["outcome"]),
            row["reason"],
            row["likeliest"],
        )
        for row in rows
    ]


async def joint_papers(
    db: Session,
    people: Iterable[int],
    papers: Iterable[int],
) -> list[JointPaper]:
    """Each appearance of these followed names on these papers."""
    rows = await db.all(
        """
        WITH wanted AS MATERIALIZED (SELECT value FROM json_each(:papers)),
        followed AS (
            SELECT people.id, name_key FROM json_each(:people)
            CROSS JOIN people ON people.id = value),
        appearances AS (
            SELECT followed.id, paper FROM followed CROSS JOIN names ON names.key = name_key
            CROSS JOIN authorships ON name = names.id WHERE +paper IN wanted
            UNION
            SELECT followed.id, paper FROM followed CROSS JOIN attributions USING (name_key)
            WHERE +paper IN wanted)
        SELECT id, paper, json_array_length(authors) FROM appearances
        CROSS JOIN papers ON key = paper
        """,
        people=list(people),
        papers=list(papers),
    )
    return [JointPaper(*row) for row in rows]


async def keep_verdict(tx: Session, match: Match) -> None:
    """Keep Byline's verdict on a match, so that an answer can be taken back.

    A verdict that is kept already stays, because a second answer only replaces the first answer.
    """
    await tx.run(
        "INSERT OR IGNORE INTO overruled VALUES (:subscription, :paper, :outcome, :reason)",
        subscription=match.subscription,
        paper=match.paper,
        outcome=match.outcome,
        reason=match.reason,
    )


async def take_verdict(tx: Session, subscription: int, paper: int) -> tuple[Outcome, str] | None:
    """Remove and return the outcome and reason that were kept, if any."""
    rows = await tx.all(
        """
        DELETE FROM overruled
        WHERE subscription = :subscription AND paper = :paper RETURNING outcome, reason
        """,
        subscription=subscription,
        paper=paper,
    )
    if not rows:
        return None
    return Outcome(rows[0]["outcome"]), rows[0]["reason"]
