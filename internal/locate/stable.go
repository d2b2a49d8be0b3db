package locate

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// madeByFrameworks matches React's, Ember's, MUI's and the like's ids and classes, which change with a build or a render.
	madeByFrameworks = regexp.MustCompile(`^[:«_]|[:«»]|^(css|sc|jsx|svelte|emotion|jss|ember|mui|radix|headlessui|react-select|react-aria|rc|cdk|mat|ext|yui|gwt|el|v|pv|ui-id|downshift|makeStyles)[-_]?[a-zA-Z-]*\d|^(css|sc|svelte)-|^[a-z]{2,4}_\d+($|-)`)
	longNumber       = regexp.MustCompile(`\d{3}`)
	// jumble is a stretch in which digits and letters, or the two cases, take turns as no word's do.
	jumble = regexp.MustCompile(`\d[a-zA-Z]+\d|(^|[-_])\d+[a-zA-Z]{2}|[a-zA-Z]\d+[a-zA-Z]{1,3}($|[-_])|[a-z][A-Z]{1,2}[a-z]?[A-Z][a-z]?[A-Z]|(^|[-_])[b-df-hj-np-tv-xz]{6}`)
)

// isGenerated is true for an id or a class that no person has written.
func isGenerated(name string) bool {
	if !strings.ContainsAny(name, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ:«_") && len(name) < 6 {
		return false
	}
	return madeByFrameworks.MatchString(name) || longNumber.MatchString(name) || jumble.MatchString(name)
}

// stable returns an id or a test id, unless it is generated.
func stable(id string) string {
	if id == "" || isGenerated(id) {
		return ""
	}
	return id
}

// stableClasses leaves out those that are hashed, and those that tell of a state.
func stableClasses(attribute string) []string {
	return slices.DeleteFunc(strings.Fields(attribute), func(class string) bool {
		parts := splitIdentifier(class)
		return len(parts) == 0 || stateClasses[parts[0]] || stateClasses[parts[len(parts)-1]] || isGenerated(class)
	})
}
