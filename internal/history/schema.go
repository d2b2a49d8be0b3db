package history

// applicationID is "WMRK", which tells a history from any other SQLite file.
const applicationID = 0x574d524b

// migrations lead from one format to the next, so a history's version is how many it has had. One that has been released
// is never changed: add another, and a history that it wrote to testdata. Times are microseconds since 1970.
var migrations = []string{
	`
CREATE TABLE flows (
	id      INTEGER PRIMARY KEY,
	path    TEXT NOT NULL,
	name    TEXT NOT NULL,
	profile TEXT NOT NULL,
	row     INTEGER NOT NULL,
	UNIQUE (path, name, profile, row)
) STRICT;

-- What a list needs of a run. One that is "running" is interrupted if its writer has died.
CREATE TABLE runs (
	key        INTEGER PRIMARY KEY,
	id         TEXT NOT NULL UNIQUE,
	flow       INTEGER NOT NULL REFERENCES flows,
	status     TEXT NOT NULL,
	started_at INTEGER NOT NULL,
	duration   INTEGER NOT NULL,
	command    TEXT NOT NULL,
	writer     TEXT NOT NULL,
	source     TEXT NOT NULL,
	error      TEXT NOT NULL
) STRICT;
CREATE INDEX runs_by_time ON runs (started_at, flow, status, command, writer);
CREATE INDEX runs_by_flow ON runs (flow, started_at);

-- Each is a list of result.Flow as compressed JSON: the parts of a run that is going, or the one record of one that has ended.
CREATE TABLE records (
	key   INTEGER PRIMARY KEY,
	run   INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
	parts BLOB NOT NULL
) STRICT;
CREATE INDEX records_by_run ON records (run);

CREATE TABLE files (key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE) STRICT;
CREATE TABLE uses (
	run  INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
	file INTEGER NOT NULL,
	PRIMARY KEY (run, file)
) STRICT, WITHOUT ROWID;

-- It outlasts the runs that it names. secrets is a JSON list of names.
CREATE TABLE audit (
	key     INTEGER PRIMARY KEY,
	at      INTEGER NOT NULL,
	user    TEXT NOT NULL,
	host    TEXT NOT NULL,
	via     TEXT NOT NULL,
	action  TEXT NOT NULL,
	subject TEXT NOT NULL,
	run     TEXT UNIQUE,
	secrets TEXT NOT NULL
) STRICT;
CREATE INDEX audit_by_time ON audit (at)`,
}
