package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/waymark/waymark/bench/explore/fixtures"
)

type object = map[string]any

// seeder calls Gitea's API until a call fails.
type seeder struct {
	url string
	err error
}

func (s *seeder) call(ctx context.Context, method, path string, body object) {
	if s.err == nil {
		s.err = s.send(ctx, method, path, body)
	}
}

func (s *seeder) send(ctx context.Context, method, path string, body object) error {
	text, err := json.Marshal(body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, method, s.url+"/api/v1"+path, bytes.NewReader(text))
	if err != nil {
		return err
	}
	request.SetBasicAuth(fixtures.Login, fixtures.Password)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("%s %s: %s %s", method, path, response.Status, answer)
	}
	return err
}

// commit has a fixed date, so that it has the same hash on every instance.
func commit(message string, files ...string) object {
	var added []object
	for _, path := range files {
		added = append(added, object{"operation": "create", "path": path, "content": []byte("# " + message + "\n\nThis is " + path + ".\n")})
	}
	const date = "2025-03-01T12:00:00Z"
	return object{"message": message, "files": added, "dates": object{"author": date, "committer": date}}
}

func seedGitea(ctx context.Context, url string) error {
	s := &seeder{url: url}
	post := func(path string, body object) { s.call(ctx, http.MethodPost, path, body) }
	// Gitea would store these defaults at the first sign-in and the first view of a diff, which would look like changes.
	s.call(ctx, http.MethodPatch, "/user/settings", object{"language": "en-US", "diff_view_style": "unified"})
	post("/admin/users", object{"username": "ada", "email": "ada@example.test", "password": fixtures.Password, "must_change_password": false})
	post("/orgs", object{"username": "acme", "full_name": "Acme Teas"})
	post("/orgs/acme/teams", object{"name": "writers", "permission": "write", "units": []string{"repo.code", "repo.issues"}})

	for _, repository := range []struct{ creator, owner, name string }{
		{"/user", "tester", "teapot"}, {"/user", "tester", "kettle"}, {"/admin/users/ada", "ada", "notes"}, {"/orgs/acme", "acme", "handbook"},
	} {
		post(repository.creator+"/repos", object{"name": repository.name, "description": "All about the " + repository.name, "default_branch": "main"})
		at := "/repos/" + repository.owner + "/" + repository.name
		post(at+"/contents", commit("Start the "+repository.name, "README.md", "docs/use.md", "docs/care.md", "src/brew.py"))
		post(at+"/labels", object{"name": "bug", "color": "#ee0701"})
		post(at+"/labels", object{"name": "idea", "color": "#84b6eb"})
		post(at+"/milestones", object{"title": "First release"})
		for i, title := range []string{"The lid rattles", "Add a tea strainer", "Handle gets hot"} {
			post(at+"/issues", object{"title": title, "body": "Seen on the " + repository.name + ".", "closed": i == 2})
		}
		post(at+"/issues/1/labels", object{"labels": []string{"bug"}})
	}

	const teapot = "/repos/tester/teapot"
	s.call(ctx, http.MethodPatch, teapot+"/issues/1", object{"milestone": 1, "assignees": []string{"tester"}})
	post(teapot+"/issues/1/comments?sudo=ada", object{"body": "Mine does too."})
	change := commit("Widen the spout", "src/spout.py")
	change["branch"], change["new_branch"] = "main", "spout"
	post(teapot+"/contents", change)
	post(teapot+"/pulls", object{"title": "Widen the spout", "head": "spout", "base": "main"})
	post(teapot+"/releases", object{"tag_name": "v1.0", "target_commitish": "main", "name": "First pour", "body": "It holds tea."})
	post(teapot+"/wiki/new", object{"title": "Home", "content_base64": []byte("Warm the pot first.")})
	s.call(ctx, http.MethodPut, "/user/starred/ada/notes", nil)
	s.call(ctx, http.MethodPut, "/user/following/ada", nil)
	return s.err
}
