"""The schema, the same in SQLite and PostgreSQL. Times are Unix seconds."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData(naming_convention={"ix": "ix_%(table_name)s_%(column_0_N_name)s"})

# SQLite counts up by itself only in a column of exactly this type.
Serial = BigInteger().with_variant(Integer(), "sqlite")

# A language's order of letters is slow to compare in, and is not that of SQLite or of a sorted import.
Bytewise = Text().with_variant(Text(collation="C"), "postgresql")

NOT_BLOCK = text("kind <> 'block'")
"""The short lists have an index of their own. A query must say just this for SQLite to use it."""
_FOLLOWS = text("follows IS NOT NULL")
_DECIDED = text("decision IS NOT NULL")

events = Table(
    "events",
    metadata,
    # The order of arrival in this database, never reused: readers that follow the log keep it as a cursor.
    Column("seq", Serial, primary_key=True),
    Column("url", Text, nullable=False),
    # `url` in lower case, if that differs. Folding it in each search would slow PostgreSQL by half.
    Column("lower_url", Text),
    # The codes of its reasons, with a space on either side of each.
    Column("codes", Text, nullable=False),
    Column("time", Double, nullable=False),
    Column("action", Text, nullable=False),
    Column("review", Text),
    Column("user", Text),
    Column("client", Text, nullable=False),
    Column("group", Text),
    Column("brand", Text),
    Column("follows", Text),
    Column("stage", Text, nullable=False),
    Column("site", Text, nullable=False),
    Column("id", Text, nullable=False, unique=True),
    # The line of the audit trail that set `review`.
    Column("decision", BigInteger),
    Index(None, "time"),
    Index(None, "site", "seq"),
    Index(None, "client", "seq"),
    Index(None, "follows", "action", sqlite_where=_FOLLOWS, postgresql_where=_FOLLOWS),
    Index(None, "decision", sqlite_where=_DECIDED, postgresql_where=_DECIDED),
    sqlite_autoincrement=True,
)

# All that no filter reads. It is apart from `events`, so that a search reads a tenth of the bytes.
details = Table(
    "details",
    metadata,
    Column("event", Text, ForeignKey("events.id", ondelete="CASCADE"), primary_key=True),
    Column("enforced", Boolean, nullable=False),
    Column("url_hash", Text, nullable=False),
    Column("score", Double, nullable=False),
    Column("model", Text, nullable=False),
    Column("gateway", Text, nullable=False),
    Column("note", Text),
    Column("reasons", JSON, nullable=False),
    Column("redirects", JSON, nullable=False),
    Column("vector", JSON, nullable=False),
    Column("host", JSON(none_as_null=True)),
)

# No foreign key: in a shared database, evidence may arrive before its event.
evidence = Table(
    "evidence",
    metadata,
    Column("event", Text, primary_key=True),
    Column("time", Double, nullable=False),
    Column("size", Integer, nullable=False),
    Column("packed", LargeBinary, nullable=False),
    Index(None, "time", "size"),
)

audit = Table(
    "audit",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("time", Double, nullable=False),
    Column("actor", Text, nullable=False),
    Column("deed", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("detail", Text, nullable=False),
    Column("note", Text),
    Column("site", Text),
    # What an undo needs to put a list back as it was.
    Column("restore", JSON(none_as_null=True)),
    Column("undone", Double),
    Column("undone_by", Text),
    sqlite_autoincrement=True,
)

labels = Table(
    "labels",
    metadata,
    Column("seq", Serial, primary_key=True),
    Column("decision", BigInteger, nullable=False, index=True),
    Column("event", Text),
    Column("time", Double, nullable=False),
    Column("url", Text, nullable=False),
    Column("site", Text, nullable=False),
    Column("is_malicious", Boolean, nullable=False),
    Column("stage", Text, nullable=False),
    Column("model", Text, nullable=False),
    Column("vector", JSON, nullable=False),
    sqlite_autoincrement=True,
)

tokens = Table(
    "tokens",
    metadata,
    Column("name", Text, primary_key=True),
    Column("role", Text, nullable=False),
    Column("created", Double, nullable=False),
    Column("digest", Text, nullable=False, unique=True),
)

counts = Table(
    "counts",
    metadata,
    Column("hour", BigInteger, primary_key=True, autoincrement=False),
    Column("gateway", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("value", Double, nullable=False),
)

# The same counts since the first start. Retention leaves them alone, so that Prometheus never sees one fall.
totals = Table(
    "totals",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Double, nullable=False),
)

passes = Table(
    "passes",
    metadata,
    Column("holder", Text, primary_key=True),
    Column("site", Text, primary_key=True),
    Column("action", Text, nullable=False),
    Column("event", Text, nullable=False),
    Column("expires", Double, nullable=False),
)

list_entries = Table(
    "list_entries",
    metadata,
    Column("entry", Bytewise, primary_key=True),
    # Empty for everyone.
    Column("group", Text, primary_key=True),
    # Whether this is about inspection, which is decided apart from blocking and allowing.
    Column("inspection", Boolean, primary_key=True),
    Column("timed", Boolean, primary_key=True),
    Column("kind", Text, nullable=False),
    # Zero once the entry is removed.
    Column("expires", Double),
    Column("tenants", Boolean, nullable=False),
    Column("source", Text, nullable=False),
    Column("author", Text),
    Column("note", Text),
    Column("added", Double, nullable=False),
    # Zero for the rows of a bulk change, which reach the index only when it is written whole.
    Column("revision", BigInteger, nullable=False),
    Index(None, "revision", "entry"),
    Index(
        "ix_list_entries_kind",
        "kind",
        "revision",
        "entry",
        postgresql_where=NOT_BLOCK,
        sqlite_where=NOT_BLOCK,
    ),
    Index("ix_list_entries_timed", "entry", postgresql_where=text("timed"), sqlite_where=text("timed = 1")),
    sqlite_with_rowid=False,
)

# Hosts whose clients would not speak HTTPS with Lurewall: candidates for the do-not-inspect list.
handshakes = Table(
    "handshakes",
    metadata,
    Column("host", Text, primary_key=True),
    Column("failures", BigInteger, nullable=False),
    Column("last", Double, nullable=False),
    Column("cause", Text, nullable=False),
)

# Recent vectors, for measuring drift. Only in each machine's own database.
samples = Table(
    "samples",
    metadata,
    Column("part", Text, primary_key=True),
    Column("is_flagged", Boolean, primary_key=True),
    Column("slot", Integer, primary_key=True, autoincrement=False),
    Column("day", Integer, nullable=False),
    Column("model", Text, nullable=False),
    Column("vector", LargeBinary, nullable=False),
)

models = Table(
    "models",
    metadata,
    Column("version", Text, primary_key=True),
    Column("time", Double, nullable=False),
    # The version that it was retrained from, and how it did. Neither for one that was installed.
    Column("foundation", Text),
    Column("trial", JSON(none_as_null=True)),
    # Its files, if other gateways need them.
    Column("packed", LargeBinary),
)

state = Table(
    "state",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)
