package reference_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"io/fs"
	"os"
	"sync"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/waymark/waymark/internal/demo"
	"github.com/waymark/waymark/internal/fixture"
	"github.com/waymark/waymark/internal/reference"
	"github.com/waymark/waymark/internal/yamlfile"
)

var update = flag.Bool("update", false, "rewrite the reference page")

func TestThePageIsFresh(t *testing.T) {
	const path = "../../docs/reference.md"
	if *update {
		if err := os.WriteFile(path, reference.Page(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if committed, err := os.ReadFile(path); err != nil || !bytes.Equal(committed, reference.Page()) {
		t.Errorf("%s is stale (%v): run make reference", path, err)
	}
}

var resolved = sync.OnceValues(func() (*jsonschema.Resolved, error) {
	var schema jsonschema.Schema
	if err := json.Unmarshal(reference.Schema(), &schema); err != nil {
		return nil, err
	}
	return schema.Resolve(nil)
})

func validate(t *testing.T, text string) error {
	t.Helper()
	schema, err := resolved()
	if err != nil {
		t.Fatal(err)
	}
	node, err := yamlfile.Parse("flow", text)
	var document any
	if err == nil {
		err = yamlfile.Decoder{}.Decode("flow", node, &document)
	}
	if err != nil {
		t.Fatal(err)
	}
	return schema.Validate(document)
}

func TestTheSchemaTakesEveryFlowThatRuns(t *testing.T) {
	flows := map[string]string{}
	for _, set := range fixture.Sets() {
		for _, name := range set.Flows {
			flows[set.Name+"/"+name] = set.Files[name]
		}
	}
	names, _ := fs.Glob(demo.Flows(), "*.flow.yaml")
	for _, name := range names {
		text, _ := fs.ReadFile(demo.Flows(), name)
		flows[name] = string(text)
	}
	for name, text := range flows {
		if err := validate(t, text); err != nil {
			t.Errorf("%s: %.300v", name, err)
		}
	}
}

func TestTheSchemaRefusesMistakes(t *testing.T) {
	for _, text := range []string{
		"url: /",
		"steps: [{clik: Save}]",
		"steps: [{click: {rol: button}}]",
		"steps: [{click: Save, key: Enter}]",
		"steps: [{click: Save, do: [{key: Enter}]}]",
		"steps: [{while: x}]",
		"steps: [{fill: {label: Name}}]",
		"steps: [{delay: 5}]",
		"steps: [{if: x, then: [{click: {text: Save, nth: 0}}]}]",
		"{use: {colorScheme: blue}, steps: [{click: Save}]}",
	} {
		if validate(t, text) == nil {
			t.Errorf("it takes %s", text)
		}
	}
}
