// Package history keeps the records of runs: an index and the records in SQLite, and the files that they refer to beside it.
package history

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/waymark/waymark/internal/diag"
)

// Store is one history, in a folder of its own. Any number of processes may have it open.
type Store struct {
	Files
	folder string
	db     *sql.DB
	// prepared has the statements that earlier transactions have run. Whoever holds writing may use it.
	prepared map[string]*sql.Stmt
	writing  sync.Mutex
}

const databaseName = "runs.db"

// ErrNone is what Open returns for a folder that has no history yet.
var ErrNone = errors.New("there is no history")

// Open opens a history that exists.
func Open(ctx context.Context, folder string) (*Store, error) {
	if _, err := os.Stat(filepath.Join(folder, databaseName)); errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNone
	}
	return OpenOrCreate(ctx, folder)
}

// OpenOrCreate brings an older history up to date. It does not write to one that is newer, or that is not a history.
func OpenOrCreate(ctx context.Context, folder string) (*Store, error) {
	s := &Store{Files: FilesIn(filepath.Join(folder, "files")), folder: folder, prepared: map[string]*sql.Stmt{}}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return nil, s.explain(err)
	}
	// In WAL mode, "normal" loses no commit when a process dies, and waits for the disk only at a checkpoint.
	pragmas := []string{"busy_timeout(60000)", "synchronous(normal)", "foreign_keys(on)", "secure_delete(on)"}
	err := s.connect(ctx, url.Values{"_pragma": pragmas, "_txlock": {"immediate"}})
	if code := codeOf(err); code == sqlite3.SQLITE_READONLY || code == sqlite3.SQLITE_CANTOPEN {
		// Where it may not make its WAL files, SQLite reads only if it is told that nobody is writing.
		err = s.connect(ctx, url.Values{"mode": {"ro"}, "immutable": {"1"}})
	}
	if err != nil {
		return nil, s.explain(err)
	}
	return s, nil
}

func (s *Store) connect(ctx context.Context, settings url.Values) (err error) {
	path, _ := filepath.Abs(filepath.Join(s.folder, databaseName)) // The folder is there.
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: settings.Encode()}
	if s.db, err = sql.Open("sqlite", address.String()); err != nil {
		return err
	}
	s.db.SetMaxOpenConns(1)
	if err := s.migrate(ctx); err != nil {
		return errors.Join(err, s.db.Close())
	}
	return nil
}

func codeOf(err error) int {
	if refusal, refused := errors.AsType[*sqlite.Error](err); refused {
		return refusal.Code() & 0xff
	}
	return 0
}

// Close ends this process's use of it.
func (s *Store) Close() error { return s.explain(s.db.Close()) }

func (s *Store) migrate(ctx context.Context) error {
	if version, err := s.version(ctx); err != nil || version == len(migrations) {
		return err
	}
	// SQLite does not wait for its turn to change the journal's mode.
	turn := flock.New(filepath.Join(s.folder, "migration.lock"))
	if err := turn.Lock(); err != nil {
		return err
	}
	defer turn.Close()
	version, err := s.version(ctx)
	if kept, _ := os.ReadDir(s.Files.folder); err == nil && version == 0 && len(kept) > 0 {
		return s.damaged("it has files, but " + databaseName + " is empty")
	}
	if err == nil && version == 0 {
		// Until it has a table there is nothing to lose, and each wait for the disk would delay a project's first run.
		_, err = s.db.ExecContext(ctx, `PRAGMA synchronous = off; PRAGMA auto_vacuum = incremental; PRAGMA journal_mode = wal; PRAGMA synchronous = normal`)
	}
	if err != nil {
		return err
	}
	return s.write(ctx, func(tx transaction) error {
		stamp := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(migrations))
		_, err := tx.ExecContext(ctx, strings.Join(migrations[version:], ";\n")+";\n"+stamp)
		return err
	})
}

func (s *Store) version(ctx context.Context) (version int, err error) {
	var application, tables int
	err = s.db.QueryRowContext(ctx, `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&application, &version, &tables)
	switch {
	case err != nil:
		return 0, err
	case version > len(migrations):
		return 0, diag.New(diag.Environment, "the history in %s was written by a newer Waymark: it has format %d, and this one reads up to %d", s.folder, version, len(migrations)).
			WithHint("upgrade Waymark; the history has not been changed")
	case version < 0 || application != applicationID && (tables > 0 || version > 0):
		return 0, s.damaged("it is a database of something else")
	default:
		return version, nil
	}
}

func (s *Store) damaged(how string) error {
	return diag.New(diag.Environment, "the history in %s is damaged: %s", s.folder, how).
		WithHint("nothing has been deleted; restore the folder, or move it aside to start a new history")
}

// explain says what a failure of SQLite or of the disk means for a user.
func (s *Store) explain(err error) error {
	if known, isOurs := errors.AsType[*diag.Error](err); isOurs {
		return known
	}
	switch code := codeOf(err); {
	case err == nil:
		return nil
	case errors.Is(err, context.Canceled):
		return diag.New(diag.Interrupted, "interrupted")
	case code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB:
		return s.damaged(err.Error())
	case code == sqlite3.SQLITE_FULL || isFull(err) || code == sqlite3.SQLITE_IOERR && s.hasNoRoom():
		return diag.New(diag.Environment, "the disk of the history in %s is full", s.folder).
			WithHint("what it had is unharmed; make room, for which waymark runs prune can help")
	default:
		return diag.New(diag.Environment, "cannot use the history in %s: %v", s.folder, err)
	}
}

// hasNoRoom tries it out, as SQLite reports a full disk as a mere I/O error when it cannot grow its shared memory.
func (s *Store) hasNoRoom() bool {
	const enough = 64 << 10
	trial := filepath.Join(s.folder, fmt.Sprintf("trial-%d", os.Getpid()))
	defer os.Remove(trial)
	return isFull(os.WriteFile(trial, make([]byte, enough), 0o600))
}
