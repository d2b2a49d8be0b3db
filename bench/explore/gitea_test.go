package main

import "testing"

func TestGiteaRoute(t *testing.T) {
	for address, want := range map[string]string{
		"http://127.0.0.1:3000/?repo-search-tab=x":       "/",
		"/acme/handbook/issues/12?state=open":            "/:repo/issues/:n",
		"/tester/teapot/src/branch/main":                 "/:repo",
		"/tester/teapot/src/tag/v1.0":                    "/:repo",
		"/tester/teapot/src/branch/main/docs":            "/:repo/src/:folder",
		"/tester/teapot/src/branch/main/docs/use.md":     "/:repo/src/:file",
		"/tester/teapot/compare/main...spout":            "/:repo/compare/*",
		"/tester/teapot/wiki/Home?action=_revision":      "/:repo/wiki?_revision",
		"/tester/teapot/settings/hooks/slack/new":        "/:repo/settings/hooks/*",
		"/org/acme/teams/owners/repositories":            "/org/:org/teams/*/repositories",
		"/ada?tab=stars":                                 "/:user?stars",
		"/tester/teapot/raw/branch/main/README.md":       "",
		"/user/login?redirect_to=%2Ftester%2Fteapot%2Fx": "",
	} {
		if got := giteaRoute(state{url: address}); got != want {
			t.Errorf("%s gives %q, not %q", address, got, want)
		}
	}
}
