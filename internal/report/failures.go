package report

import (
	"slices"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/result"
)

// distinctFailures lists what failed a flow, its own error first. After a soft check or onError there may be several.
func distinctFailures(flow result.Flow) diag.List {
	all := diag.List{flow.Error}
	for _, step := range flow.Steps {
		all = append(all, step.Error)
	}
	return present(all).Distinct()
}

// present leaves out the nils, which an imported history may have too.
func present(all diag.List) diag.List {
	return slices.DeleteFunc(slices.Clone(all), func(each *diag.Error) bool { return each == nil })
}
