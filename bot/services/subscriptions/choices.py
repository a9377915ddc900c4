"""Names that several people share, and the choice of the one who is meant."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.errors import UserError
from bot.rules.people import colleagues
from bot.rules.people.authors import Author
from bot.rules.people.colleagues import Tie
from bot.rules.people.following import has_shared_name, verb
from bot.rules.people.grouping import Namesake
from bot.services.authors import shared_names
from bot.services.authors.namesakes import Namesakes
from bot.services.papers import completeness
from bot.services.subscriptions import scopes, subscribing
from bot.services.subscriptions.erasure import erasing
from bot.services.subscriptions.feedback import named_subscription
from bot.services.subscriptions.tracking import Tracking
from bot.services.viewer import Right, Viewer
from storage.database import Database
from storage.models.subscriptions import Subscription
from storage.subscriptions import review, subscriptions


@dataclass(frozen=True)
class NameChoice:
    """A followed name, and the people who bear it."""

    subscription: Subscription
    people: list[Namesake]  # the likeliest first
    # The followed people who point to the first namesake. Empty if they point to nobody.
    colleagues: list[str]
    is_safe: bool = False  # they are evidence enough for Accept, which is pressed unread

    @property
    def suggested(self) -> Namesake | None:
        return self.people[0] if self.is_safe else None

    @property
    def hinted(self) -> Namesake | None:
        """The person whom colleagues point to, if too weakly for a suggestion."""
        return self.people[0] if self.colleagues and not self.is_safe else None


@dataclass(frozen=True)
class OpenChoices:
    choices: list[NameChoice]  # those with a suggestion first, and then those with a hint
    loading: int  # names whose papers have yet to load


class Choices:
    def __init__(self, db: Database, namesakes: Namesakes, tracking: Tracking) -> None:
        self._db = db
        self._namesakes = namesakes
        self._tracking = tracking

    async def open_among(self, viewer: Viewer, following: Sequence[Subscription]) -> OpenChoices:
        """The choices that these subscriptions still need."""
        shared = {}
        fields = Counter[str]()
        loading = 0
        for subscription in following:
            if not subscription.is_unchosen:
                continue
            if not await completeness.listed_since(self._db.read, subscription.subject):
                loading += 1
                continue
            namesakes = await self._namesakes.split(subscription.subject, viewer)
            if await shared_names.note_if_shared(self._db, [subscription.author], namesakes):
                shared[subscription] = namesakes
            elif namesakes:
                fields[namesakes[0].category] += 1
        choices = await self._with_suggestions(viewer, shared, fields)
        choices.sort(key=lambda choice: (not choice.suggested, not choice.hinted))
        return OpenChoices(choices, loading)

    async def for_name(self, viewer: Viewer, subscription: Subscription) -> NameChoice | None:
        """The people of one followed name, or None if there is nothing to choose from."""
        namesakes = await self._namesakes.split(subscription.subject, viewer)
        is_shared = await shared_names.note_if_shared(self._db, [subscription.author], namesakes)
        if len(namesakes) < 2 and not is_shared:
            return None
        if is_shared:
            subscription = replace(
                subscription,
                person=replace(subscription.author, has_namesakes=True),
            )
        (choice,) = await self._with_suggestions(viewer, {subscription: namesakes}, Counter())
        return choice

    async def offer(self, viewer: Viewer, subscription_id: int) -> NameChoice:
        """The choice to show when somebody presses the button for choosing a person."""
        subscription = await self._changeable(viewer, subscription_id)
        if subscription.author.anchor:
            raise UserError(
                f"One {subscription.subject} is chosen already. "
                f"/{verb(subscription.place)} with the name adds another.",
            )
        choice = await self.for_name(viewer, subscription)
        if not choice:
            raise UserError(
                f"Byline knows of no second {subscription.subject} yet, "
                f"so there is nobody to choose. /{verb(subscription.place)} with a paper of theirs "
                "keeps later namesakes out.",
            )
        return choice

    async def choose(self, viewer: Viewer, subscription_id: int, key: int | None) -> Subscription:
        """Narrow a name to the person who wrote a paper, or with None keep everyone of the name."""
        subscription = await self._changeable(viewer, subscription_id)
        if key is None:
            if subscription.is_unchosen:
                async with self._db.transaction() as tx:
                    await subscriptions.choose_everyone(tx, subscription_id)
            return await named_subscription(self._db.read, viewer, subscription_id)
        place = subscription.place
        if subscription.author.anchor:  # this adds a second person, as /track would
            await viewer.require(place, Right.POST)
        picked = Author(subscription.subject, (key,))
        author = await self._namesakes.chosen(picked, viewer.within(place.owner))
        # the member is the person who was chosen first
        inherited = replace(subscription.options, member=None)
        tracked = await self._tracking.track(viewer, place, author, if_new=inherited)
        return tracked.subscription

    async def undo(self, viewer: Viewer, subscription_id: int) -> Subscription:
        """Follow the name as before the choice, with the answers that it had then."""
        subscription = await self._changeable(viewer, subscription_id)
        async with erasing(self._db) as eraser:
            tx = eraser.tx
            name = subscription.subject
            bearers = await subscribing.following_name(tx, subscription.place, name)
            if subscription.narrowed and len(bearers) > 1:
                raise UserError(
                    f"Another {name} has been added since. "
                    f"/un{verb(subscription.place)} removes either one.",
                )
            await subscribing.widen(tx, subscription)
            await eraser.remove_unfollowed(subscription.place.owner)
        return await named_subscription(self._db.read, viewer, subscription_id)

    async def _changeable(self, viewer: Viewer, subscription_id: int) -> Subscription:
        subscription = await named_subscription(self._db.read, viewer, subscription_id)
        await viewer.require(subscription.place, Right.CHANGE)
        return subscription

    async def _with_suggestions(
        self,
        viewer: Viewer,
        shared: Mapping[Subscription, list[Namesake]],
        fields: Counter[str],
    ) -> list[NameChoice]:
        """Order each name's namesakes, with the suggested one first.

        Next come those who publish in `fields`, the categories of the other followed authors.
        """
        if not shared:
            return []
        ties_by_paper = defaultdict(list)
        for tie in await self._ties(viewer, shared):
            ties_by_paper[tie.paper].append(tie)
        choices = []
        for subscription, namesakes in shared.items():
            ties = [
                tie for namesake in namesakes for key in namesake.keys for tie in ties_by_paper[key]
            ]
            with_others = [tie for tie in ties if tie.colleague != subscription.subject]
            suggestion = colleagues.suggest([namesake.keys for namesake in namesakes], with_others)
            ordered = sorted(namesakes, key=lambda namesake: namesake.category not in fields)
            choice = NameChoice(subscription, ordered, [])
            if suggestion:
                ordered.remove(namesakes[suggestion.person])
                ordered.insert(0, namesakes[suggestion.person])
                choice = replace(
                    choice, colleagues=suggestion.colleagues, is_safe=suggestion.is_safe
                )
            choices.append(choice)
        return choices

    async def _ties(
        self, viewer: Viewer, shared: Mapping[Subscription, list[Namesake]]
    ) -> set[Tie]:
        """The papers that the shared names have written with other followed people.

        A suggestion names those people as its reason, so only the ones that the viewer can see
        followed are counted.
        """
        owner = next(iter(shared)).place.owner
        following = await scopes.visible_to(self._db.read, viewer, owner)
        followed = {s.author.id: s.author for s in following if s.person}
        keys = [
            key for namesakes in shared.values() for namesake in namesakes for key in namesake.keys
        ]
        joint = await review.joint_papers(self._db.read, followed, keys)

        chosen_papers = {}
        for person in {followed[paper.person] for paper in joint}:
            if person.anchor:
                author = Author(person.name, (person.anchor,))
                chosen_papers[person] = await self._namesakes.papers_of(
                    author, viewer.within(owner)
                )

        ties = set()
        for paper in joint:
            person = followed[paper.person]
            if person.anchor and paper.paper not in chosen_papers[person]:
                continue
            certain = person.anchor is not None or not has_shared_name(person)
            ties.add(Tie(person.name, paper.paper, paper.authors, certain))
        return ties
