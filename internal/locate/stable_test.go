package locate

import (
	"strings"
	"testing"
)

func TestGeneratedNamesAreToldFromWrittenOnes(t *testing.T) {
	for want, names := range map[bool]string{
		true: `:r1: «r2» _r_3_ ember412 mui-7 radix-:r5: css-1x2y3z sc-bdVaJa svelte-1uha8ag jss12 Button_root__3xK9q a3f9c2e1 react-select-3-input
			row-48213 550e8400-e29b-41d4-a716-446655440000 headlessui-menu-button-1 mat-input-0 kGhTzQ`,
		false: `email submit-button exampleInputEmail1 btn-primary col-md-6 try-out__btn nav_main address2 h1 step-2 firstName oauth2 MuiButton-root css`,
	} {
		for name := range strings.FieldsSeq(names) {
			if isGenerated(name) != want {
				t.Errorf("%s: want %v", name, want)
			}
		}
	}
	if got := strings.Join(stableClasses("btn is-focused css-1x2y3z tab--active ng-dirty fade save"), " "); got != "btn save" {
		t.Errorf("the stable classes are %s", got)
	}
}
