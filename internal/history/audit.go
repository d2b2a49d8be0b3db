package history

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"time"

	"github.com/waymark/waymark/internal/result"
)

// Deed is an entry of the audit trail.
type Deed struct {
	At   time.Time `json:"at"`
	User string    `json:"user"`
	Host string    `json:"host"`
	Via  string    `json:"via"`
	// Action is run, replay, export, import or prune. Subject is a flow's file, or says how many runs.
	Action  string `json:"action"`
	Subject string `json:"subject"`
	RunID   string `json:"runId,omitempty"`
	// Secrets names those that were read.
	Secrets []string `json:"secrets"`
}

// audit adds a deed. That of a run is there once, and gains the secrets that it reads as it goes.
func audit(ctx context.Context, tx transaction, deed Deed) error {
	return tx.again(ctx, `INSERT INTO audit (at, user, host, via, action, subject, run, secrets) VALUES (?, ?, ?, ?, ?, ?, nullif(?, ''), ?)
		ON CONFLICT (run) DO UPDATE SET secrets = (SELECT json_group_array(value) FROM
			(SELECT value FROM json_each(secrets) UNION SELECT value FROM json_each(excluded.secrets)))
		WHERE excluded.secrets NOT IN ('[]', secrets)`,
		deed.At.UnixMicro(), deed.User, deed.Host, deed.Via, deed.Action, deed.Subject, deed.RunID, list(deed.Secrets))
}

func deedBy(origin result.Origin, action, subject string) Deed {
	return Deed{At: time.Now(), User: origin.User, Host: origin.Host, Via: origin.Via, Action: action, Subject: subject}
}

func auditRun(ctx context.Context, tx transaction, c change) error {
	origin := *c.head.Origin
	deed := deedBy(origin, "run", origin.Flow)
	deed.At, deed.RunID = c.head.StartedAt, c.head.RunID
	if origin.ReplayOf != "" {
		deed.Action = "replay"
	}
	for _, part := range c.parts {
		if part.Recipe != nil {
			deed.Secrets = append(deed.Secrets, part.Recipe.Secrets...)
		}
	}
	slices.Sort(deed.Secrets)
	deed.Secrets = slices.Compact(deed.Secrets)
	return audit(ctx, tx, deed)
}

// Audit returns a page of the trail since a time, the newest first. With a secret's name, it is only what has read that.
func (s *Store) Audit(ctx context.Context, since time.Time, secret string, page Page) (deeds []Deed, more bool, err error) {
	deeds, err = query(ctx, s.db, `SELECT at, user, host, via, action, subject, coalesce(run, ''), secrets FROM audit
		WHERE at >= ?1 AND (?2 = '' OR ?2 IN (SELECT value FROM json_each(secrets))) ORDER BY at DESC LIMIT ?3 OFFSET ?4`,
		[]any{since.UnixMicro(), secret, page.Size + 1, page.offset()},
		func(rows *sql.Rows) (deed Deed, err error) {
			var secrets []byte
			if err = rows.Scan((*moment)(&deed.At), &deed.User, &deed.Host, &deed.Via, &deed.Action, &deed.Subject, &deed.RunID, &secrets); err == nil {
				err = json.Unmarshal(secrets, &deed.Secrets)
			}
			return deed, err
		})
	return deeds[:min(len(deeds), page.Size)], len(deeds) > page.Size, s.explain(err)
}
