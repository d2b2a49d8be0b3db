package cdp

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/coder/websocket"
)

type pipe struct {
	from   io.ReadCloser
	to     io.WriteCloser
	reader *bufio.Reader
}

// NewPipe is the transport to a browser started with --remote-debugging-pipe, where a NUL ends each message.
func NewPipe(from io.ReadCloser, to io.WriteCloser) Transport {
	return &pipe{from: from, to: to, reader: bufio.NewReaderSize(from, 64<<10)}
}

func (p *pipe) Read() ([]byte, error) {
	data, err := p.reader.ReadBytes(0)
	return bytes.TrimSuffix(data, []byte{0}), err
}

func (p *pipe) Write(messages [][]byte) error {
	_, err := p.to.Write(append(bytes.Join(messages, []byte{0}), 0))
	return err
}

func (p *pipe) Close() error { return errors.Join(p.to.Close(), p.from.Close()) }

type socket struct{ conn *websocket.Conn }

// Dial connects to a running browser. The address is a port, host:port, an HTTP URL or the WebSocket URL itself.
func Dial(ctx context.Context, address string) (Transport, error) {
	if !strings.HasPrefix(address, "ws://") && !strings.HasPrefix(address, "wss://") {
		var err error
		if address, err = discover(ctx, address); err != nil {
			return nil, err
		}
	}
	conn, _, err := websocket.Dial(ctx, address, nil) //nolint:bodyclose // The library owns the response's body.
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1)
	return socket{conn}, nil
}

func discover(ctx context.Context, address string) (string, error) {
	if strings.Trim(address, ":0123456789") == "" {
		address = "127.0.0.1:" + strings.TrimPrefix(address, ":")
	}
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(address, "/")+"/json/version", http.NoBody)
	if err != nil {
		return "", err
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	var version struct {
		URL string `json:"webSocketDebuggerUrl"`
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, 1<<20))
	if err != nil || Decode(body, &version) != nil || version.URL == "" {
		return "", fmt.Errorf("it answers %s, but not as a browser's debugging port does", response.Status)
	}
	return version.URL, nil
}

func (s socket) Read() ([]byte, error) {
	_, data, err := s.conn.Read(context.Background())
	return data, err
}

func (s socket) Write(messages [][]byte) error {
	for _, data := range messages {
		if err := s.conn.Write(context.Background(), websocket.MessageText, data); err != nil {
			return err
		}
	}
	return nil
}

func (s socket) Close() error { return s.conn.CloseNow() }
