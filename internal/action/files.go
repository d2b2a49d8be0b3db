package action

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

var (
	_ = define[upload]("upload", "Gives files to a file input, which may be hidden, or to the chooser that a button opens.")
	_ = define[handleDownload]("handleDownload", "Waits for a download, which an earlier step may have begun, and keeps its file.")
)

type upload struct {
	driver.Locator
	Files []string `json:"files" file:"required,path" doc:"A path, or a list of them."`
}

func (*upload) mayBeHidden() {}

func (u *upload) Run(ctx context.Context, env *Env) error {
	paths := make([]string, len(u.Files))
	for i, written := range u.Files {
		var err error
		if paths[i], err = filepath.Abs(env.path(written)); err == nil {
			_, err = os.Stat(paths[i])
		}
		// The browser would take a missing file for an empty one.
		if err != nil {
			return diag.New(diag.File, "there is no file %s", env.path(written)).WithHint("paths start at the flow's folder")
		}
	}
	return env.act(ctx, &u.Locator, driver.Upload{Files: paths})
}

type handleDownload struct {
	Filename *driver.TextMatch `json:"filename" file:"short" doc:"The name that it must have."`
	To       string            `json:"to" doc:"A file, or a folder ending in /, where a file that exists is never replaced."`
	Saving
}

func (*handleDownload) LooksAtOnce() bool { return false }

func (h *handleDownload) Run(ctx context.Context, env *Env) error {
	page, err := capability[driver.Downloader](env, "download")
	if err != nil {
		return err
	}
	download, err := page.AwaitDownload(ctx, h.Filename.Tester(), env.Timeout)
	if err != nil {
		return err
	}
	path, size, err := h.keep(env, download)
	if err != nil {
		return diag.New(diag.File, "cannot keep the download: %v", err)
	}
	env.Files = append(env.Files, path)
	h.save(env, map[string]any{"filename": download.Filename, "path": path, "size": int(size), "url": download.URL})
	return nil
}

func (h *handleDownload) keep(env *Env, download driver.Download) (path string, size int64, err error) {
	// The name is the server's to choose.
	name := filepath.Base("/" + strings.ReplaceAll(download.Filename, `\`, "/"))
	intoFolder := strings.HasSuffix(filepath.ToSlash(h.To), "/")
	switch path = env.path(h.To); {
	case h.To == "":
		path, err = env.Keep("downloads", name, nil)
	case intoFolder:
		path = filepath.Join(path, name)
	}
	if err != nil {
		return "", 0, err
	}
	source, err := os.Open(download.Path)
	if err != nil {
		return "", 0, err
	}
	defer source.Close()
	file, err := create(path, intoFolder)
	if err != nil {
		return "", 0, err
	}
	size, err = io.Copy(file, source)
	if path, _ = filepath.Abs(file.Name()); path == "" {
		path = file.Name()
	}
	return path, size, errors.Join(err, file.Close())
}

// create makes the folders on the way. With keepOthers it numbers the name as a browser would, until one is free.
func create(path string, keepOthers bool) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	if !keepOthers {
		return os.Create(path)
	}
	ending := filepath.Ext(path)
	for nth, name := 1, path; ; nth++ {
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
		name = fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(path, ending), nth, ending)
	}
}

func writeFile(path string, data []byte) error {
	file, err := create(path, false)
	if err == nil {
		_, err = file.Write(data)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return diag.New(diag.File, "cannot write the file: %v", err)
	}
	return nil
}
