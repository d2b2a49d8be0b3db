package history

import (
	"context"
	"database/sql"
)

// transaction reuses the statements of earlier ones, as parsing them anew would be a third of what storing a run costs.
type transaction struct {
	*sql.Tx
	prepared map[string]*sql.Stmt
}

// write runs a transaction, which has the history to itself: its files too.
func (s *Store) write(ctx context.Context, change func(transaction) error) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	// A statement outlasts a transaction only if it is prepared outside one.
	for text, statement := range s.prepared {
		if statement == nil {
			s.prepared[text], _ = s.db.PrepareContext(ctx, text) // The transaction meets the same error.
		}
	}
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return s.explain(err)
	}
	defer tx.Rollback() //nolint:errcheck // After a commit it does nothing, and before one there is an error already.
	if err := change(transaction{tx, s.prepared}); err != nil {
		return s.explain(err)
	}
	return s.explain(tx.Commit())
}

// again runs a statement that most transactions have.
func (t transaction) again(ctx context.Context, text string, arguments ...any) error {
	statement := t.prepared[text]
	if statement == nil {
		t.prepared[text] = nil
		_, err := t.ExecContext(ctx, text, arguments...)
		return err
	}
	_, err := t.StmtContext(ctx, statement).ExecContext(ctx, arguments...)
	return err
}
