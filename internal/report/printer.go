// Package report presents runs and diagnostics to people.
package report

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"golang.org/x/term"

	"github.com/waymark/waymark/internal/result"
)

var (
	good   = lipgloss.NewStyle().Foreground(lipgloss.Green)
	bad    = lipgloss.NewStyle().Foreground(lipgloss.Red)
	notice = lipgloss.NewStyle().Foreground(lipgloss.Yellow)
	mended = lipgloss.NewStyle().Foreground(lipgloss.Cyan)
	strong = lipgloss.NewStyle().Bold(true)
	faint  = lipgloss.NewStyle().Faint(true)
)

// Printer writes styled lines, as plain ones where the output is not a terminal.
type Printer struct {
	out io.Writer
	// terminal is nil where lines cannot be redrawn.
	terminal *os.File
}

// NewPrinter writes to out.
func NewPrinter(out io.Writer) *Printer {
	p := &Printer{out: colorprofile.NewWriter(out, os.Environ())}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		p.terminal = file
		lipgloss.EnableLegacyWindowsANSI(file)
	}
	return p
}

// Line writes one line. The format is our own words, and the texts put into it may be anyone's.
func (p *Printer) Line(format string, args ...any) {
	p.write(fmt.Sprintf(format, inertAll(args)...) + "\n")
}

// Prompt writes the start of a line that a person is to finish.
func (p *Printer) Prompt(format string, args ...any) { p.write(fmt.Sprintf(format, inertAll(args)...)) }

func inertAll(args []any) []any {
	safe := slices.Clone(args)
	for i, each := range safe {
		if text, isText := each.(string); isText {
			safe[i] = inert(text)
		}
	}
	return safe
}

func (p *Printer) write(text string) { p.writeExactly(withoutCommands(text)) }

func (p *Printer) writeExactly(text string) {
	_, _ = io.WriteString(p.out, text) // There is nowhere left to report a failure to print.
}

// unseen is a style, which is dropped on the way to a log, or a character of no width.
const unseen = `\x1b\[[0-9;]*m|\p{Cf}`

var (
	// GitHub Actions obeys a line that starts with ::, however far it is indented.
	commandAtStart = regexp.MustCompile(`(?m)^((?:[\t\p{Z}]|` + unseen + `)*:)((?:` + unseen + `)*:)`)
	// It obeys ##[ anywhere in a line, as Azure Pipelines does ##vso[ and TeamCity ##teamcity[.
	commandAnywhere = regexp.MustCompile(`##(\w*)\[`)
)

// withoutCommands puts a backslash into whatever a CI server would obey. It takes whole lines, as only they show what
// comes first, and a command may be made of two texts that are each harmless.
func withoutCommands(lines string) string {
	return commandAnywhere.ReplaceAllString(commandAtStart.ReplaceAllString(lines, `${1}\${2}`), `##${1}\[`)
}

// plain is what show writes, without styles even where the environment forces them.
func plain(show func(*Printer)) string {
	var text strings.Builder
	show(&Printer{out: &colorprofile.Writer{Forward: &text, Profile: colorprofile.NoTTY}})
	return text.String()
}

// inert keeps a page's or a user's text from acting on the terminal, and from starting a line of its own in a CI log.
func inert(text string) string {
	var safe strings.Builder
	for _, character := range text {
		if unicode.IsControl(character) || unicode.Is(unicode.Bidi_Control, character) {
			safe.WriteString(strings.Trim(strconv.QuoteRune(character), "'"))
		} else {
			safe.WriteRune(character)
		}
	}
	return safe.String()
}

func elapsed(duration result.Duration) string {
	if exact := time.Duration(duration); exact >= time.Second {
		return fmt.Sprintf("%.1f s", exact.Seconds())
	}
	return fmt.Sprintf("%d ms", time.Duration(duration).Milliseconds())
}

// Count writes a number with its noun.
func Count(number int, noun string) string {
	if number == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", number, noun)
}
