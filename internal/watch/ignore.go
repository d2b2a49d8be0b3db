package watch

import (
	"regexp"
	"strings"
)

var temporaryName = regexp.MustCompile(strings.Join([]string{
	`~$`, `\.tmp$`, `\.tmp\.[\d.]+$`, // Backups and drafts of many programs.
	`^\..*\.sw[a-px]$`, `^4913$`, // Vim.
	`^\.#`, `^#.*#$`, // Emacs.
	`___jb_(tmp|old|bak)___$`,                       // JetBrains.
	`\.crswap$`, `\.kate-swp$`, `^\.goutputstream-`, // Editors in a browser, Kate, GNOME.
	`^~\$`, `^\.~lock\.`, // Excel, LibreOffice.
	`^\.DS_Store$`, // Finder.
}, "|"))

func isTemporaryFile(name string) bool { return temporaryName.MatchString(name) }

func isIgnoredFolder(name string) bool { return name == "node_modules" || strings.HasPrefix(name, ".") }
