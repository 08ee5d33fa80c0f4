import sqlite3
from contextlib import closing

from tests.support.setups import bridge_town, detective


async def test_one_unreadable_game_does_not_stop_the_others_reminders(table):
    await table.play(bridge_town() + "gm> /gm ask character:Nell name:Luck")
    with closing(sqlite3.connect(table.database)) as connection, connection:
        connection.execute("UPDATE records SET body = json_remove(body, '$.choice') WHERE kind = 'choice'")
    await table.play("!wait 1h\n!in second\ngm> /game start" + detective("bob", "Otto"))
    await table.play("gm> /gm ask character:Otto name:Luck")
    assert (await table.play("!wait 25h")).pings == ["bob"]
