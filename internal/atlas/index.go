package atlas

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/graph"
)

// Index answers questions about paths without decoding map.json, which for a large map takes most of a second.
//
// Its file is a cache: a length and a checksum, of a stamp and an indexHead's texts with zero bytes between them, and
// then each edge's Hop as JSON, of which only those of the path are read.
type Index struct {
	head  indexHead
	graph *graph.Graph
	hops  io.ReaderAt
	file  *os.File
	// rows are the lines of head.States.
	rows []string
}

// indexHead is used as it has been read, with nothing to decode.
type indexHead struct {
	URL string
	// States has a line of fields for each, and Features has the id, the name and the entry's number.
	States, Features string
	// Words are all that the states can be found by.
	Words string
	// Edges has three numbers of four bytes for each: its two ends, and where its hop ends in the rest of the file.
	Edges string
}

const edgeBytes = 12

func (h *indexHead) number(edge, which int) int {
	return int(binary.LittleEndian.Uint32([]byte(h.Edges[edge*edgeBytes+which*4:][:4])))
}

// The fields of a line of indexHead.States. Words stand between spaces.
const (
	nameWordsField = iota
	otherWordsField
	idField
	nameField
	routeField
	urlField
	addressableField
)

const (
	indexFile    = ".cache/paths.index"
	indexVersion = 2
)

// stampOf tells which map.json an index was made from.
func stampOf(info fs.FileInfo) string {
	return fmt.Sprint(indexVersion, info.Size(), info.ModTime().UnixNano())
}

// OpenIndex makes the index of a folder's map anew if the map has changed. It must be closed.
func OpenIndex(dir string) (*Index, error) {
	// Looking before reading makes an edit in between cost a rebuild, and not give a wrong answer.
	var stamp string
	if info, err := os.Stat(filepath.Join(dir, File)); err == nil {
		stamp = stampOf(info)
		if index := readIndex(filepath.Join(dir, indexFile), stamp); index != nil {
			return index, nil
		}
	}
	m, err := Load(dir)
	if err != nil {
		return nil, err
	}
	head, hops := m.storeIndex(dir, stamp)
	return newIndex(head, bytes.NewReader(hops), nil), nil
}

// Close lets go of its file.
func (x *Index) Close() {
	if x.file != nil {
		_ = x.file.Close() // It was only read.
	}
}

// readIndex returns nil for one that is missing, stale or damaged.
func readIndex(path, stamp string) *Index {
	const largestHead = 1 << 28
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	var lead struct{ Length, Checksum uint32 }
	if binary.Read(file, binary.LittleEndian, &lead) == nil && lead.Length < largestHead {
		var text strings.Builder
		text.Grow(int(lead.Length))
		checksum := crc32.NewIEEE()
		_, err = io.CopyN(io.MultiWriter(&text, checksum), file, int64(lead.Length))
		if parts := strings.SplitN(text.String(), "\x00", 6); err == nil && checksum.Sum32() == lead.Checksum && len(parts) == 6 && parts[0] == stamp {
			head := indexHead{URL: parts[1], States: parts[2], Features: parts[3], Words: parts[4], Edges: parts[5]}
			return newIndex(head, io.NewSectionReader(file, int64(binary.Size(lead))+int64(lead.Length), 1<<40), file)
		}
	}
	_ = file.Close() // It was only read.
	return nil
}

func newIndex(head indexHead, hops io.ReaderAt, file *os.File) *Index {
	rows := strings.Split(head.States, "\n")
	rows = rows[:len(rows)-1]
	edges := make([]graph.Edge, len(head.Edges)/edgeBytes)
	for edge := range edges {
		edges[edge] = graph.Edge{From: head.number(edge, 0), To: head.number(edge, 1)}
	}
	return &Index{head: head, graph: graph.New(len(rows), edges), hops: hops, file: file, rows: rows}
}

// storeIndex passes over a folder that cannot be written to, where each question is then slower.
func (m *Map) storeIndex(dir, stamp string) (indexHead, []byte) {
	head, hops := m.index()
	encoded := []byte(strings.Join([]string{stamp, head.URL, head.States, head.Features, head.Words, head.Edges}, "\x00"))
	lead := binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, uint32(len(encoded))), crc32.ChecksumIEEE(encoded))
	if path := filepath.Join(dir, indexFile); replace(path, slices.Concat(lead, encoded, hops)) == nil {
		_ = os.WriteFile(filepath.Join(filepath.Dir(path), ".gitignore"), []byte("*\n"), 0o644)
	}
	return head, hops
}

var separators = strings.NewReplacer("\t", " ", "\n", " ", "\x00", " ")

func (m *Map) index() (head indexHead, hops []byte) {
	var states, features strings.Builder
	writeRow := func(to *strings.Builder, fields ...string) {
		for _, field := range fields {
			to.WriteString(separators.Replace(field) + "\t")
		}
		to.WriteString("\n")
	}
	w, featureNames, vocabulary := m.ways(), map[string]string{}, map[string]bool{}
	for _, feature := range m.AllFeatures() {
		for _, id := range feature.States {
			featureNames[id] = feature.Name
		}
		if entry, known := w.nodes[feature.EntryState]; known {
			writeRow(&features, feature.ID, feature.Name, strconv.Itoa(entry))
		}
	}
	spaced := func(text string) string {
		words := wordsOf(text)
		for _, word := range words {
			vocabulary[word] = true
		}
		return " " + strings.Join(words, " ") + " "
	}
	for _, state := range m.States {
		writeRow(&states, spaced(state.Name), spaced(state.Route+" "+featureNames[state.ID]), state.ID, state.Name, state.Route, state.URL, strconv.FormatBool(state.Addressable))
	}
	var edges []byte
	for edge, transition := range w.transitions {
		hop, _ := json.Marshal(Hop{ID: transition.ID, Instruction: transition.Instruction, Steps: transition.Steps}) // Its steps have been JSON before.
		hops = append(hops, hop...)
		for _, number := range []int{w.Edge(edge).From, w.Edge(edge).To, len(hops)} {
			edges = binary.LittleEndian.AppendUint32(edges, uint32(number))
		}
	}
	head.URL, head.States, head.Features, head.Edges = separators.Replace(m.URL), states.String(), features.String(), string(edges)
	head.Words = strings.Join(slices.Sorted(maps.Keys(vocabulary)), " ")
	return head, hops
}

func (x *Index) field(node, field int) string {
	row := x.rows[node]
	for range field {
		_, row, _ = strings.Cut(row, "\t")
	}
	row, _, _ = strings.Cut(row, "\t")
	return row
}

func (x *Index) hop(edge int) (Hop, error) {
	start := 0
	if edge > 0 {
		start = x.head.number(edge-1, 2)
	}
	var hop Hop
	text := make([]byte, x.head.number(edge, 2)-start)
	if _, err := x.hops.ReadAt(text, int64(start)); errors.Join(err, json.Unmarshal(text, &hop)) != nil {
		return hop, diag.New(diag.File, "the map's index is damaged").WithHint("delete %s in the map's folder", indexFile)
	}
	hop.To = x.brief(x.graph.Edge(edge).To)
	return hop, nil
}
