package app

import (
	"cmp"
	"crypto/rand"
	"os"
	"os/user"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/history"
	"github.com/waymark/waymark/internal/result"
)

// Version is that of this build.
func Version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

// newOrigin is that of one command.
func newOrigin(via string) result.Origin {
	origin := result.Origin{User: os.Getenv("USER"), Via: via, Command: strings.ToLower(rand.Text()[:8]), Version: Version()}
	if current, err := user.Current(); err == nil {
		origin.User = current.Username
	}
	// A CI server's own account says nothing of who started the job.
	if actor := cmp.Or(os.Getenv("GITHUB_ACTOR"), os.Getenv("GITLAB_USER_LOGIN")); actor != "" {
		origin.User += " for " + actor
	}
	origin.Host, _ = os.Hostname() // It is then left out.
	return origin
}

func historyFolder(root string) string { return filepath.Join(root, stateFolder, "history") }

// startHistories gives each project that keeps one its writer.
func (r *Run) startHistories() {
	r.writers = map[*project]*history.Writer{}
	for owner := range r.setups {
		if keeps := owner.settings.History; r.options.NoHistory || keeps != nil && !*keeps {
			continue
		}
		if _, err := makeStateFolder(owner.root); err != nil {
			r.noteUnkept(diag.New(diag.Environment, "cannot write to %s: %v", filepath.Join(owner.root, stateFolder), err))
			continue
		}
		r.writers[owner] = history.NewWriter(historyFolder(owner.root))
	}
}

func (r *Run) closeHistories() {
	for _, writer := range r.writers {
		r.noteUnkept(writer.Close())
	}
}

// noteUnkept does not fail the run: the flows have had their verdicts all the same.
func (r *Run) noteUnkept(err error) {
	for _, trouble := range diag.All(err) {
		trouble.Message = "the history lacks this run, or a part of it: " + trouble.Message
		r.warnings = append(r.warnings, trouble)
	}
}

// recording takes one flow's record to the history and its files to the HTML report. Either may be nil.
type recording struct {
	entry *history.Entry
	files *fileSpool
}

// record returns nil when nothing would read a record's detail.
func (r *Run) record(owner *project, planned result.Flow) *recording {
	own := &recording{files: r.reports.files}
	if writer := r.writers[owner]; writer != nil {
		own.entry = writer.Begin(planned)
	}
	if own.entry == nil && own.files == nil {
		return nil
	}
	return own
}

func (r *recording) recorder() engine.Recorder {
	if r == nil {
		return nil
	}
	return r
}

func (r *recording) Progress(part result.Flow) {
	if r.entry != nil {
		r.entry.Progress(part)
	}
}

func (r *recording) File(id result.FileID, content []byte) {
	if r.entry != nil {
		r.entry.File(id, content)
	}
	if r.files != nil {
		r.files.put(id, content)
	}
}

func (r *recording) end(record result.Flow) {
	if r != nil && r.entry != nil {
		r.entry.End(record)
	}
}
