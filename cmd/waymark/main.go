// Command waymark tests and automates user interfaces.
package main

import (
	"os"

	"github.com/waymark/waymark/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
