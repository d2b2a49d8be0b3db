package har

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"os"
	"strings"
)

// entry is the part of a HAR entry that replay needs.
type entry struct {
	StartedDateTime string
	Request         struct {
		Method, URL string
		PostData    content
	}
	Response struct {
		Status  int
		Headers []pair
		Content content
	}
}

type pair struct{ Name, Value string }

type content struct {
	Text, Encoding, MimeType string
	Params                   []pair
	File                     string `json:"_file"`
	SHA1                     string `json:"_sha1"`
}

func (e entry) response(beside *attachments) (Response, error) {
	if e.Response.Status <= 0 {
		return Response{Failed: true}, nil
	}
	body, err := e.Response.Content.bytes(beside)
	if err != nil {
		return Response{}, err
	}
	header := http.Header{}
	for _, field := range e.Response.Headers {
		if strings.HasPrefix(field.Name, ":") {
			continue
		}
		for value := range strings.SplitSeq(field.Value, "\n") { // Firefox joins repeated headers so.
			header.Add(field.Name, value)
		}
	}
	// They describe the body as it travelled, not as it was recorded.
	for _, name := range []string{"Content-Length", "Content-Encoding", "Transfer-Encoding"} {
		header.Del(name)
	}
	if contentType := e.Response.Content.contentType(header.Get("Content-Type")); contentType != "" {
		header.Set("Content-Type", contentType)
	}
	return Response{Status: e.Response.Status, Header: header, Body: body}, nil
}

// contentType minds that a body recorded as text is UTF-8 now, whatever it was when it was sent.
func (c content) contentType(sent string) string {
	if sent == "" && strings.Contains(c.MimeType, "/") {
		sent = c.MimeType
	}
	media, parameters, err := mime.ParseMediaType(sent)
	if charset := parameters["charset"]; err != nil || charset == "" || strings.EqualFold(charset, "utf-8") || c.Text == "" || c.Encoding != "" {
		return sent
	}
	parameters["charset"] = "utf-8"
	return mime.FormatMediaType(media, parameters)
}

func (c content) bytes(beside *attachments) ([]byte, error) {
	switch attached := cmp.Or(c.File, c.SHA1); {
	case c.Text != "" && c.Encoding == "base64":
		return base64.StdEncoding.DecodeString(c.Text)
	case c.Text != "":
		return []byte(c.Text), nil
	case attached != "":
		return beside.read(attached)
	}
	fields := make([]string, len(c.Params))
	for i, field := range c.Params {
		fields[i] = url.QueryEscape(field.Name) + "=" + url.QueryEscape(field.Value)
	}
	return []byte(strings.Join(fields, "&")), nil
}

// attachments are the bodies that Playwright keeps in files of their own.
type attachments struct {
	folder string
	loaded map[string][]byte
	size   int
}

// read stays inside the folder, through links too: an archive from someone else must not hand a page one's files.
func (a *attachments) read(name string) ([]byte, error) {
	if data, found := a.loaded[name]; found {
		return data, nil
	}
	file, err := os.OpenInRoot(a.folder, name)
	if err != nil {
		return nil, fmt.Errorf("cannot read its attachment: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(maxBytes-a.size)+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read its attachment: %w", err)
	}
	if a.size += len(data); a.size > maxBytes {
		return nil, fmt.Errorf("the attachments are larger than the limit of %d MB", maxBytes>>20)
	}
	a.loaded[name] = data
	return data, nil
}
