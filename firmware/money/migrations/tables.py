"""The tables of formats 1 and 2, letter for letter as they were released."""

# Each format added to the one before it.
SCRIPTS = (
    """
    CREATE TABLE state (
        id INTEGER PRIMARY KEY CHECK (id = 1), kind TEXT NOT NULL, commits INTEGER NOT NULL,
        body TEXT NOT NULL, crc INTEGER NOT NULL
    );
    CREATE TABLE entries (
        seq INTEGER PRIMARY KEY, commit_number INTEGER NOT NULL, at INTEGER NOT NULL, movement TEXT NOT NULL,
        source TEXT NOT NULL, target TEXT NOT NULL, cents INTEGER NOT NULL CHECK (cents > 0)
    );
    CREATE TABLE rounds (
        number INTEGER PRIMARY KEY, commit_number INTEGER NOT NULL, at INTEGER NOT NULL, game TEXT NOT NULL,
        variant TEXT NOT NULL, player TEXT NOT NULL, stake INTEGER NOT NULL, wagered INTEGER NOT NULL,
        net INTEGER NOT NULL, expected_net REAL, variance REAL, detail TEXT NOT NULL
    );
    CREATE TABLE log (
        seq INTEGER PRIMARY KEY, commit_number INTEGER NOT NULL, at INTEGER NOT NULL, kind TEXT NOT NULL,
        code TEXT NOT NULL, coins INTEGER NOT NULL, text TEXT NOT NULL
    );
    """,
    """
    CREATE TABLE identity (id BLOB NOT NULL);
    CREATE TABLE visits (
        number INTEGER PRIMARY KEY, commit_number INTEGER NOT NULL, at INTEGER NOT NULL, ending TEXT NOT NULL,
        steps INTEGER NOT NULL, coins_in INTEGER NOT NULL, credited INTEGER NOT NULL, transferred INTEGER NOT NULL,
        rounds INTEGER NOT NULL, net INTEGER NOT NULL, coins_due INTEGER NOT NULL, gift_coins INTEGER NOT NULL
    );
    CREATE TABLE steps (
        visit INTEGER NOT NULL, step INTEGER NOT NULL, commit_number INTEGER NOT NULL, at INTEGER NOT NULL,
        kind TEXT NOT NULL, cents INTEGER NOT NULL, balance_before INTEGER NOT NULL, balance_after INTEGER NOT NULL,
        round INTEGER NOT NULL, PRIMARY KEY (visit, step)
    ) WITHOUT ROWID;
    CREATE TABLE payouts (
        seq INTEGER PRIMARY KEY, commit_number INTEGER NOT NULL, at INTEGER NOT NULL, number INTEGER NOT NULL,
        visit INTEGER NOT NULL, coin_value INTEGER NOT NULL, due INTEGER NOT NULL, method TEXT NOT NULL,
        claim INTEGER NOT NULL, counted INTEGER NOT NULL, stray INTEGER NOT NULL, by_hand INTEGER NOT NULL,
        unclaimed INTEGER NOT NULL, doubted INTEGER NOT NULL, corrected INTEGER NOT NULL, doubtful INTEGER NOT NULL,
        owed_cents INTEGER NOT NULL
    );
    """,
)
