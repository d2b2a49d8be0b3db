package cli

import (
	"context"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/internal/app"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/vault"
)

func secretCommand(out *console) *cobra.Command {
	command := &cobra.Command{
		Use:   "secret",
		Short: "Store the values of secret variables, encrypted",
		Long:  "Store the values of secret variables, encrypted. The key is in the system's keyring, or in " + vault.KeyVariable + ".",
		Args:  cobra.NoArgs,
	}
	command.AddCommand(&cobra.Command{
		Use: "set NAME", Short: "Store a value, asked for on a terminal and otherwise read from standard input", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error { return out.setSecret(command.Context(), args[0]) },
	}, &cobra.Command{
		Use: "list", Short: "List the names that are stored", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return out.listSecrets() },
	}, &cobra.Command{
		Use: "remove NAME", Aliases: []string{"rm", "delete"}, Short: "Remove a value", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return out.removeSecret(args[0]) },
	}, &cobra.Command{
		Use: "key", Short: "Print a new key for " + vault.KeyVariable + ", where there is no keyring", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			key, err := vault.NewKey()
			if err != nil {
				return err
			}
			return out.say(map[string]string{"key": key}, "%s", key)
		},
	})
	return command
}

func (c *console) setSecret(ctx context.Context, name string) error {
	if err := vars.NewNames(nil).Declare(name); err != nil {
		return err
	}
	value, err := c.readSecret(ctx, name)
	if err != nil {
		return err
	}
	if value == "" {
		return diag.New(diag.Usage, "the value is empty").WithHint("type it when asked, or pipe it in")
	}
	stored, err := app.Secrets(true)
	if err == nil {
		err = stored.Set(name, value)
	}
	if err != nil {
		return err
	}
	return c.say(map[string]string{"stored": name}, "Stored %s", name)
}

// readSecret takes no argument, which would stay in the shell's history.
func (c *console) readSecret(ctx context.Context, name string) (string, error) {
	if c.isInteractive() {
		return c.ask(ctx, name, true)
	}
	const largest = 1 << 20
	data, err := io.ReadAll(io.LimitReader(c.stdin, largest+1))
	if err != nil || len(data) > largest {
		return "", diag.New(diag.Usage, "cannot read a value of up to 1 MB from standard input")
	}
	return strings.TrimSuffix(strings.TrimSuffix(string(data), "\n"), "\r"), nil
}

func (c *console) listSecrets() error {
	stored, _ := app.Secrets(false) // Only making the folder can fail.
	names, err := stored.Names()
	if err != nil {
		return err
	}
	if c.json {
		return c.printJSON(map[string][]string{"names": append([]string{}, names...)})
	}
	for _, name := range names {
		c.printer().Line("%s", name)
	}
	return nil
}

func (c *console) removeSecret(name string) error {
	stored, _ := app.Secrets(false) // Only making the folder can fail.
	found, err := stored.Remove(name)
	if err != nil {
		return err
	}
	if !found {
		return diag.New(diag.Usage, "there is no secret %q", name).WithHint("waymark secret list shows the names")
	}
	return c.say(map[string]string{"removed": name}, "Removed %s", name)
}
