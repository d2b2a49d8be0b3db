package action

import (
	"context"
	"maps"

	"github.com/waymark/waymark/internal/driver"
)

var (
	_ = define[triggerEvent]("triggerEvent", "Sends an element an event, as a script would.")
	_ = define[setAttribute]("setAttribute", "Sets or removes an element's attribute.")
)

type triggerEvent struct {
	driver.Locator
	Event  string         `json:"event" file:"required" doc:"The event's type, such as change."`
	Detail any            `json:"detail" doc:"The detail of a custom event."`
	Init   map[string]any `json:"init" doc:"More of the event's properties, such as key or bubbles."`
}

func (t *triggerEvent) Run(ctx context.Context, env *Env) error {
	init := map[string]any{"detail": t.Detail}
	maps.Copy(init, t.Init)
	return env.act(ctx, &t.Locator, driver.Dispatch{Event: t.Event, Init: init})
}

type setAttribute struct {
	driver.Locator
	Attribute string  `json:"attribute" file:"required" doc:"Its name."`
	Value     *string `json:"value" file:"blank" doc:"Its new value."`
	Remove    bool    `json:"remove" doc:"Removes it instead."`
}

func (s *setAttribute) Validate() error {
	if (s.Value != nil) == s.Remove {
		return invalid(`"setAttribute" takes either value or remove`).WithHint(`an attribute such as disabled is set with value: ""`)
	}
	return s.Locator.Validate()
}

func (s *setAttribute) Run(ctx context.Context, env *Env) error {
	return env.act(ctx, &s.Locator, driver.SetAttribute{Name: s.Attribute, Value: s.Value})
}
