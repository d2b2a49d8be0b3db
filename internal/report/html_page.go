package report

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
)

var (
	//go:embed bundle/viewer.js
	viewerScript string
	//go:embed bundle/viewer.css
	viewerStyle string
)

// The policy lets the page run its own script and style and show its own pictures, and allows no other request.
const head = `<!doctype html>
<html lang="en">
<!-- Includes React, Copyright (c) Meta Platforms, Inc. and affiliates, under the MIT License. -->
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src %s; style-src %s; img-src %s; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Waymark %s</title>
<link rel="icon" href="data:,">
<style>%s</style>
</head>
<body>
`

// writeHead takes the sources that the page's pictures may come from.
func writeHead(out io.Writer, kind, script, style, pictures string) {
	fmt.Fprintf(out, head, allowed(script), allowed(style), pictures, kind, style)
}

// writeReportStart takes the text that stands in for the viewer where scripts are blocked.
func writeReportStart(out io.Writer, gist string) {
	writeHead(out, "report", viewerScript, viewerStyle, "blob: data:")
	fmt.Fprintf(out, `<div id="viewer"><p class="unstarted">This Waymark report needs JavaScript. If a CI server blocks that, download the file and open it.</p>
<pre class="unstarted">%s</pre></div>
`, html.EscapeString(gist))
}

func allowed(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func writeJSONBlock(out io.Writer, id string, value any) error {
	text, err := json.Marshal(value)
	fmt.Fprintf(out, "<script type=\"application/json\" id=\"%s\">%s</script>\n", id, text)
	return err
}

// blockPacker makes elements that hold any content, deflated and in base64. The zero value is ready.
type blockPacker struct {
	packer *flate.Writer
	packed bytes.Buffer
	block  []byte
}

// pack takes an id that is safe in an attribute. What it returns is good until the next call.
func (b *blockPacker) pack(id string, content []byte) []byte {
	if b.packer == nil {
		b.packer, _ = flate.NewWriter(nil, flate.BestSpeed) // The level is valid.
	}
	b.packed.Reset()
	b.packer.Reset(&b.packed)
	_, _ = b.packer.Write(content) // A buffer takes everything.
	_ = b.packer.Close()
	b.block = fmt.Appendf(b.block[:0], `<script type="text/plain" id="%s">`, id)
	b.block = append(base64.StdEncoding.AppendEncode(b.block, b.packed.Bytes()), "</script>\n"...)
	return b.block
}
