"""What a place was sent lately."""

from bot.chat import markdown
from bot.chat.cards import menus, ranked
from bot.chat.command_links import clickable
from bot.chat.reply import TEAL, Reply, note, page_buttons
from bot.rules.delivery import ranking
from bot.rules.people.following import verb
from bot.rules.text.wording import counted
from bot.services.delivery.sent import MOST_RECENT, RecentPage, RecentPaper
from storage.models import ids
from storage.models.destinations import PlaceKind


def page(recent: RecentPage) -> Reply:
    where = "to you" if recent.place.kind is PlaceKind.DM else f"in <#{recent.place.id}>"
    period = "day" if recent.days == 1 else f"{recent.days} days"
    if not recent.papers:
        return note(
            clickable(
                f"No paper was posted {where} in the last {period}. "
                f"/tracked shows what is {verb(recent.place)}ed, "
                "and /status whether anything waits."
            )
        )
    lines = [(ranking.tier(each.causes), _line(each)) for each in recent.papers]
    title = f"The last {period}: {counted(recent.pager.total, 'paper')}"
    embeds = ranked.embeds(title, [markdown.small(f"Posted {where}"), *ranked.blocks(lines)], TEAL)

    pager = recent.pager
    limit = f"Only the latest {MOST_RECENT:,} posts" if recent.is_cut else ""
    if footer := markdown.dotted(pager.position, limit):
        embeds[-1].set_footer(text=footer)
    options = [menus.option(each.event.paper, each.paper) for each in recent.papers]
    turning = page_buttons(pager, "recent", recent.place.id, recent.days)
    return Reply(embeds, [*menus.to_open(options), *menus.to_save(options), turning])


def _line(recent: RecentPaper) -> str:
    event = recent.event
    if recent.paper:
        text = ranked.line(recent.paper, event.url, recent.causes, event.kind)
    else:
        why = markdown.plain(ranked.why(recent.causes), ranked.WHY_LENGTH)
        text = f"[arXiv:{ids.id_of(event.paper)}]({event.url}) · {why}"
    return ranked.bulleted(text, event.kind, event.detail)
