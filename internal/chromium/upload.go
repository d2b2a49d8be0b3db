package chromium

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// fileChooser is one that the page has asked for and that we have kept from opening.
type fileChooser struct {
	session *cdp.Session
	*page.EventFileChooserOpened
}

func (a *acting) upload(ctx context.Context, files []string) error {
	found, path, err := a.pick(ctx, pickRequest{ForUpload: true})
	if err != nil {
		return err
	}
	a.element = found.Element
	switch found.Files {
	case "":
		return a.uploadThroughChooser(ctx, files)
	case "disabled":
		return diag.New(diag.Disabled, "%v: the file input is disabled", a.target)
	}
	document := last(path)
	input, err := a.handle(ctx, document, `() => waymark.picked()`)
	if err != nil {
		return err
	}
	defer document.free(input)
	a.beginGesture()
	return a.setFiles(ctx, document.session, dom.SetFileInputFilesParams{Files: files, ObjectID: input}, found.Files == "many")
}

func (a *acting) uploadThroughChooser(ctx context.Context, files []string) error {
	intercept := func(enabled bool) {
		a.page.update(func() {
			a.chooser = nil
			for _, session := range a.sessions {
				cdp.Send(session, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: enabled})
			}
		})
	}
	// The click is aimed through the same sessions, so it cannot overtake these.
	intercept(true)
	defer intercept(false)
	if err := a.perform(ctx, driver.Click{Count: 1}); err != nil {
		return err
	}
	var chooser *fileChooser
	err := a.page.until(ctx, time.Now().Add(a.timeout), func() bool {
		chooser = a.chooser
		return chooser != nil
	})
	if errors.Is(err, errTimeUp) || err == nil && chooser.BackendNodeID == 0 {
		return diag.New(diag.Unsuitable, "%v is not a file input, and a click on it opened no chooser for one", a.target).
			WithHint("name the file input itself, which may be hidden")
	}
	if err != nil {
		return err
	}
	params := dom.SetFileInputFilesParams{Files: files, BackendNodeID: chooser.BackendNodeID}
	return a.setFiles(ctx, chooser.session, params, chooser.Mode == page.FileChooserOpenedModeSelectMultiple)
}

func (a *acting) setFiles(ctx context.Context, session *cdp.Session, params dom.SetFileInputFilesParams, takesMany bool) error {
	if len(params.Files) > 1 && !takesMany {
		return diag.New(diag.Unsuitable, "%v takes one file, not %d", a.target, len(params.Files))
	}
	_, err := roundTrip(ctx, a.caller, cdp.Send(session, dom.SetFileInputFiles, params))
	return err
}
