package flow_test

import (
	"testing"

	"github.com/waymark/waymark/internal/flow"
)

func TestResolve(t *testing.T) {
	for _, each := range [][3]string{
		{"http://h:1", "/shop", "http://h:1/shop"},
		{"http://h:1", "shop", "http://h:1/shop"},
		{"http://h/app", "shop", "http://h/app/shop"},
		{"http://h/app/", "../shop", "http://h/shop"},
		{"http://h/app", "/shop", "http://h/shop"},
		{"http://h/app", "#/cart", "http://h/app#/cart"},
		{"http://h", "/find?q=50% off#a b", "http://h/find?q=50% off#a b"},
		{"http://h", "/茶", "http://h/%E8%8C%B6"},
		{"", "HTTPS://other/x", "HTTPS://other/x"},
		{"", "about:blank", "about:blank"},
	} {
		if got, err := flow.BaseURL(each[0]).Resolve(each[1]); err != nil || got != each[2] {
			t.Errorf("%q from %q is %q, %v; want %q", each[1], each[0], got, err, each[2])
		}
	}
	if got, err := flow.BaseURL("http://h").Resolve("javascript:alert(1)"); err == nil {
		t.Errorf("a script was taken for the address %q", got)
	}
}
