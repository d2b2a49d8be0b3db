package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/waymark/waymark/bench/apps"
	"github.com/waymark/waymark/bench/explore/fixtures"
)

const gitea = "gitea"

const giteaSignIn = `name: Sign in
url: /user/login
steps:
  - fill: {label: {contains: Username}, value: ` + fixtures.Login + `}
  - fill: {label: Password, value: ` + fixtures.Password + `}
  - click: {role: button, name: Sign In}
  - assert: {title: {contains: Dashboard}}
`

func startGitea(ctx context.Context, shared string) (*instance, error) {
	server, err := apps.Start(ctx, shared, gitea)
	if err != nil {
		return nil, err
	}
	// This is where the apps script keeps an instance's data.
	port := server.BaseURL[strings.LastIndex(server.BaseURL, ":")+1:]
	database := filepath.Join(cmp.Or(os.Getenv("WAYMARK_APPS_CACHE"), "/var/tmp/waymark-apps"), "run", "gitea-"+port, "data", "gitea.db")

	seedErr := seedGitea(ctx, server.BaseURL)
	before, err := settledData(ctx, database)
	if err := errors.Join(seedErr, err); err != nil {
		server.Stop()
		return nil, fmt.Errorf("seeding Gitea: %w", err)
	}
	return &instance{
		name: gitea, url: server.BaseURL, signInPath: "/user/login", signInFlow: giteaSignIn, screenOf: giteaRoute, stop: server.Stop,
		changes: func(ctx context.Context) ([]string, error) {
			after, err := readData(ctx, database)
			return before.differences(after), err
		},
	}, nil
}

// giteaData has the parts of a path that are data, each with what stands for it. They are applied in order.
var giteaData = []struct {
	pattern *regexp.Regexp
	with    string
}{
	{regexp.MustCompile(`^/(tester|ada|acme)/(teapot|kettle|notes|handbook)\b`), "/:repo"},
	{regexp.MustCompile(`/(tester|ada)\b`), "/:user"},
	{regexp.MustCompile(`/acme\b`), "/:org"},
	{regexp.MustCompile(`^(/:repo/src)/(branch|tag|commit)/.*\.[a-z]+$`), "$1/:file"},
	{regexp.MustCompile(`^(/:repo/src)/(branch|tag|commit)/[^/]+/.+`), "$1/:folder"},
	{regexp.MustCompile(`^(/:repo)/src/(branch|tag|commit)/[^/]+$`), "$1"},
	{regexp.MustCompile(`^(/:repo/(commits?|blame|compare|find|_[a-z]+|releases/(tag|edit)|wiki/commit))/.+`), "$1/*"},
	{regexp.MustCompile(`^(/:repo/wiki)/[A-Z][^/]*$`), "$1"},
	{regexp.MustCompile(`^(/:repo/activity)/(daily|halfweekly|weekly|monthly|quarterly|semiyearly|yearly)$`), "$1"},
	{regexp.MustCompile(`/(teams|hooks)/(owners|writers|[a-z]+/new)\b`), "/$1/*"},
	{regexp.MustCompile(`/([0-9a-f]{40}|\d+)\b`), "/:n"},
}

// giteaNoScreen matches what is not a page of the signed-in app.
var giteaNoScreen = regexp.MustCompile(`^/(user/login|assets/|avatars?/|attachments/|.*/(raw|media|archive|rss|atom)/)|\.(rss|atom|json|diff|patch|keys|gpg)$`)

// giteaRoute gives a state's route pattern. Of the query it keeps only what chooses another template, so filters,
// dialogs and menus count for neither tool.
func giteaRoute(s state) string {
	address, err := url.Parse(s.url)
	if err != nil || !strings.HasPrefix(address.Path, "/") || giteaNoScreen.MatchString(address.Path) ||
		strings.Contains(s.text, "The page you are trying to reach") {
		return ""
	}
	route := cmp.Or(strings.TrimRight(address.Path, "/"), "/")
	for _, data := range giteaData {
		route = data.pattern.ReplaceAllString(route, data.with)
	}
	if view := cmp.Or(address.Query().Get("tab"), address.Query().Get("action")); view != "" && view != "repositories" {
		route += "?" + view
	}
	return route
}
