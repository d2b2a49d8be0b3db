package app

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Selection narrows a suite. Its zero value takes all of it.
type Selection struct {
	// Tags are those of which a flow must have one. One that starts with ! is one that it must not have.
	Tags []string
	// Grep is matched against a flow's name and file.
	Grep       *regexp.Regexp
	Profiles   []string
	LastFailed bool
	// Shard is which of Shards equal parts to take, from 1.
	Shard, Shards int
	// Touching, if it is set, takes only the flows that use one of these files.
	Touching []string
}

// entry is a flow under one profile with one row of data.
type entry struct {
	*loadedFlow
	profile *yamlfile.Pair[*yamlfile.Node]
	// row counts from 1, and is 0 without data.
	row int
}

// key names the entry from one run to the next.
func (e entry) key() string {
	root, file := absolute(e.project.root), absolute(e.plan.File)
	if relative, err := filepath.Rel(root, file); err == nil {
		file = relative
	}
	return fmt.Sprintf("%s|%s|%d", filepath.ToSlash(file), e.profile.Key, e.row)
}

func (s *Suite) choose(selection Selection) ([]entry, error) {
	var entries []entry
	for i := range s.flows {
		each := &s.flows[i]
		profiles, err := each.project.profiles(selection.Profiles)
		if err != nil {
			return nil, err
		}
		if !selection.takes(each) {
			continue
		}
		for _, profile := range profiles {
			for row := min(s.data.rows(), 1); row <= s.data.rows(); row++ {
				entries = append(entries, entry{each, profile, row})
			}
		}
	}
	hint := "check --tag and --grep"
	if selection.LastFailed {
		failed := s.flows[0].project.lastFailed()
		entries, hint = slices.DeleteFunc(entries, func(each entry) bool { return !failed[each.key()] }), "none of them failed when it last ran"
	}
	if selection.Shards > 0 && len(entries) > 0 {
		entries, hint = selection.shardOf(entries), "there are more shards than flows"
	}
	if len(entries) == 0 {
		return nil, diag.New(diag.Usage, "no flow is left to run").WithHint("%s", hint)
	}
	return entries, nil
}

func (s Selection) takes(each *loadedFlow) bool {
	wanted, has := false, false
	for _, tag := range s.Tags {
		name, unwanted := strings.CutPrefix(tag, "!")
		tagged := slices.Contains(each.plan.Tags, name)
		if unwanted && tagged {
			return false
		}
		wanted, has = wanted || !unwanted, has || tagged
	}
	return wanted == has && (s.Touching == nil || each.usesAny(s.Touching)) &&
		(s.Grep == nil || s.Grep.MatchString(each.plan.Name) || s.Grep.MatchString(filepath.ToSlash(each.plan.File)))
}

func (l *loadedFlow) usesAny(files []string) bool {
	return slices.ContainsFunc(l.plan.Files, func(file string) bool { return slices.Contains(files, absolute(file)) })
}

// shardOf deals the entries out in turn. Flows that must not overlap go to one shard together.
func (s Selection) shardOf(entries []entry) []entry {
	dealt, shardOfSerial := 0, map[string]int{}
	return slices.DeleteFunc(entries, func(each entry) bool {
		shard, placed := shardOfSerial[each.plan.Serial]
		if !placed || each.plan.Serial == "" {
			shard, dealt = dealt%s.Shards+1, dealt+1
			shardOfSerial[each.plan.Serial] = shard
		}
		return shard != s.Shard
	})
}

func (p *project) profiles(wanted []string) (chosen []*yamlfile.Pair[*yamlfile.Node], err error) {
	var names []string
	for i, profile := range p.settings.Profiles {
		if names = append(names, profile.Key); wanted == nil || slices.Contains(wanted, profile.Key) {
			chosen = append(chosen, &p.settings.Profiles[i])
		}
	}
	for _, name := range wanted {
		if !slices.Contains(names, name) {
			return nil, diag.New(diag.Usage, "there is no profile %q", name).WithHint("the profiles of waymark.yaml are %q", names)
		}
	}
	if chosen == nil {
		chosen = append(chosen, &yamlfile.Pair[*yamlfile.Node]{})
	}
	return chosen, nil
}

const lastFailedFile = "last-failed.json"

func (p *project) lastFailed() map[string]bool {
	var keys []string
	if text, err := os.ReadFile(filepath.Join(p.root, stateFolder, lastFailedFile)); err == nil {
		_ = json.Unmarshal(text, &keys) // It is only a convenience, which the next run writes anew.
	}
	failed := map[string]bool{}
	for _, key := range keys {
		failed[key] = true
	}
	return failed
}

// noteFailed keeps what is known of the flows that did not run this time.
func (p *project) noteFailed(verdicts map[string]bool) {
	before := p.lastFailed()
	failed := maps.Clone(before)
	maps.Copy(failed, verdicts)
	maps.DeleteFunc(failed, func(_ string, isFailed bool) bool { return !isFailed })
	if text, err := json.Marshal(slices.Sorted(maps.Keys(failed))); err == nil && !maps.Equal(before, failed) {
		_, _ = p.keep(lastFailedFile, text) // A folder that cannot be written to is no reason to fail a run.
	}
}
