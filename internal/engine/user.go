package engine

import (
	"context"
	"slices"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
)

// user is the flow's own page, or that of one of its sessions.
type user struct {
	page    driver.Page
	use     flow.Use
	dialogs dialogs
	// behind is true while the page may still be busy with what a step started.
	behind bool
	// troubled is true once a step has failed on the page.
	troubled bool
	// cleared counts the interrupts that have run during the current step, and clearing is true while one does.
	cleared  int
	clearing bool

	// trail has the steps that have used the page, which its events may belong to.
	trail     []*running
	unsettled []unsettled
	// outline is that of the latest capture.
	outline string
}

// user opens a session's page when its first step needs it.
func (s *Session) user(ctx context.Context, name string) (*user, error) {
	if known := s.users[name]; known != nil {
		return known, nil
	}
	layers := append(slices.Clone(s.config.Uses), s.plan.Use)
	for _, session := range s.plan.Sessions {
		if session.Key == name {
			layers = append(layers, session.Value.Use)
		}
	}
	use, err := flow.DecodeUse(s.scope.Expand, layers...)
	if err != nil {
		return nil, err
	}
	use = flow.Use{Device: s.config.Device}.Over(use)
	state, err := s.startingState(ctx, s.plan.setups[name], use.StorageState)
	if err != nil {
		return nil, err
	}
	return s.openUser(ctx, name, use, state)
}

func (s *Session) openUser(ctx context.Context, name string, use flow.Use, state *driver.State) (*user, error) {
	opened := &user{use: use}
	var err error
	opened.page, err = s.config.Driver.Open(ctx, driver.PageOptions{
		Emulation: use.Emulation(), Proxy: string(use.Proxy), State: state, TestIDs: s.config.TestIDs,
		ForPerson:         s.config.ForPerson && s.config.part != result.Setup && !s.hasPersonsPage.Swap(true),
		NavigationTimeout: max(s.config.Timeout, DefaultNavigationTimeout),
		OnDialog:          opened.dialogs.answer,
		OnStuck:           func(ctx context.Context) (bool, error) { return s.clearObstacle(ctx, opened) },
	})
	if err != nil {
		return nil, err
	}
	s.users[name] = opened
	return opened, opened.setClock(ctx, use.Clock)
}

func (u *user) emulator() (driver.Emulator, error) {
	emulator, able := u.page.(driver.Emulator)
	if !able {
		return nil, diag.New(diag.Unsuitable, "this platform cannot emulate")
	}
	return emulator, nil
}

func (u *user) changeUse(ctx context.Context, change flow.Use) error {
	emulator, err := u.emulator()
	if err != nil {
		return err
	}
	u.use = change.Over(u.use)
	if err := emulator.Emulate(ctx, u.use.Emulation()); err != nil {
		return err
	}
	return u.setClock(ctx, change.Clock)
}

func (u *user) setClock(ctx context.Context, moment flow.Moment) error {
	if moment == "" {
		return nil
	}
	emulator, err := u.emulator()
	if err != nil {
		return err
	}
	now, err := moment.In(u.use.Timezone)
	if err != nil {
		return err
	}
	return emulator.SetClock(ctx, now)
}
