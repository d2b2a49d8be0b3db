package vars_test

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/secret"
	"github.com/waymark/waymark/internal/vars"
)

func newScope() (*vars.Scope, *secret.Masker) {
	masker := &secret.Masker{}
	scope := vars.NewScope(masker, vars.Given{})
	scope.Set("count", 3.0, false)
	scope.Set("item", "Tea ${count}", false)
	scope.Set("user", map[string]any{"tags": []any{"a", "<b>"}}, false)
	scope.Set("seed", "jbsw y3dp ehpk 3pxp", true)
	return scope, masker
}

func TestExpand(t *testing.T) {
	scope, _ := newScope()
	for template, want := range map[string]any{
		"${count}":                      3,
		"${count / 2}":                  1.5,
		"${count * 1000000} cups":       "3000000 cups",
		"${count > 2}":                  true,
		"${item}":                       "Tea ${count}",
		"$${count} costs $5":            "${count} costs $5",
		`${"}" + {a: '{'}.a}!`:          "}{!",
		"${user.tags}":                  []any{"a", "<b>"},
		"is ${user.tags}":               `is ["a","<b>"]`,
		"${1..2}":                       []any{1, 2},
		"${let n = count; n + 1}":       4,
		"${count(user.tags, # != 'a')}": 1,
		"${user.age ?? 'none'}":         "none",
	} {
		if got, err := scope.Expand(template); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %#v, %v; want %#v", template, got, err, want)
		}
	}
}

func TestExpandFails(t *testing.T) {
	scope, _ := newScope()
	for template, want := range map[string]string{
		"${cuont}":        `no variable "cuont"`,
		"a ${user.age}":   "has no value",
		"${item * count}": "cannot evaluate",
		"${}":             "cannot read",
	} {
		if _, err := scope.Expand(template); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", template, err, want)
		}
	}
}

func TestUniqueDiffersEachTime(t *testing.T) {
	scope, _ := newScope()
	pair, err := scope.Expand("${unique()} ${unique()}")
	words := strings.Fields(vars.Text(pair))
	if err != nil || len(words) != 2 || words[0] == words[1] || !regexp.MustCompile(`^[a-z][a-z0-9]{11}$`).MatchString(words[0]) {
		t.Errorf("got %v, %v", pair, err)
	}
}

func TestWhatIsDerivedFromASecretIsOne(t *testing.T) {
	scope, masker := newScope()
	code, err := scope.Expand("${totp(seed)}")
	if err != nil || !regexp.MustCompile(`^\d{6}$`).MatchString(vars.Text(code)) || masker.Text(vars.Text(code)) != secret.Mask {
		t.Errorf("the code %v (%v) is not masked", code, err)
	}
	if length, _ := scope.Expand("${len(seed)}"); masker.Holds(vars.Text(length)) {
		t.Error("the secret's length is masked")
	}
}
