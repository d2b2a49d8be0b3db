package locate

import (
	"slices"
	"strings"
)

// What follows is English. The glossary has the little that is known of other languages.

var fillers = setOf("a an the to of your my our this that it in on at for from by with and or please now here enter")

// deeds are what a control can do, each with the words and the names of icons that say so. Two different ones never heal
// into each other.
var deeds = []string{
	"add, create, new, insert, plus, +", "delete, remove, trash, bin, erase, destroy, discard, deletion, removal, purge, wipe, 🗑", "edit, modify, pencil, pen, rename, ✏, ✎",
	"save, store, update, apply, floppy", "cancel, abort, never mind", "close, dismiss, times, x, ×, ✕, ✖, xmark",
	"submit, send, post", "next, continue, proceed, forward, right, →, ›, »", "previous, prev, back, left, ←, ‹, «",
	"sign in, log in, login, signin, log on", "sign out, log out, logout, signout, log off", "sign up, signup, register, join, create account",
	"search, find, magnifier, magnifying glass, look up, 🔍", "refresh, reload, sync", "reset, clear, empty", "undo", "redo", "print", "share", "reply",
	"copy, duplicate, clone", "import, upload", "export, download", "accept, agree, allow, approve", "reject, decline, deny, refuse, ignore",
	"yes", "no", "enable, turn on, activate", "disable, turn off, deactivate", "show, expand, reveal, unfold", "hide, collapse, fold",
	"start, begin, play, resume, get started", "stop, pause, halt", "increase, increment", "decrease, decrement, minus, −", "up", "down",
	"buy, purchase, pay, checkout, check out, place order, charge", "refund", "archive", "restore", "publish", "preview",
	"subscribe", "follow", "lock", "block", "pin", "mute", "select", "connect", "install", "like", "assign", "zoom in", "zoom out", "first", "last",
	"confirm, verify, repeat, retype", "ok, okay, got", "done, finish, complete", "view, see, open", "skip", "retry, try again", "restart, reboot",
	"upgrade", "downgrade", "transfer", "withdraw", "deposit", "sell", "invite", "grant", "revoke", "suspend, ban", "terminate", "leave, quit, exit",
	"merge", "deploy", "move", "void", "escalate", "resolve", "reopen", "promote", "demote",
}

// things are synonyms that say nothing of what is done.
var things = []string{
	"cart, basket, bag", "settings, setting, preferences, preference, options, gear, cog, configuration, ⚙", "email, e mail, mail, envelope",
	"phone, telephone, tel, mobile", "username, user name", "password, passphrase, passcode", "surname, last name, family name",
	"forename, first name, given name", "zip, postcode, postal code, zip code", "quantity, qty", "help, support", "home, homepage",
	"notification, alert, bell", "account, profile", "info, information, detail", "picture, image, photo", "menu, bars, hamburger, toggle navigation",
	"company, organisation, organization", "message, comment", "remember me, stay signed, keep me", "model, schema", "fullscreen, full screen, maximize, maximise", "display, displayed", "documentation, docs, doc", "chevron, angle, caret, arrow",
}

var meanings, isDeed = func() (map[string]string, map[token]bool) {
	meanings, isDeed := map[string]string{}, map[token]bool{}
	for i, line := range append(deeds, things...) {
		words := strings.Split(line, ", ")
		for _, word := range words {
			meanings[word] = words[0]
		}
		isDeed[tokenOf(words[0])] = i < len(deeds)
	}
	for deed := range strings.FieldsSeq("subscribe follow lock block pin mute select publish archive install like assign") {
		meanings["un"+deed], isDeed[tokenOf("un"+deed)] = "un"+deed, true
	}
	for _, deed := range []string{"disconnect", "deselect", "dislike"} {
		isDeed[tokenOf(deed)] = true
	}
	return meanings, isDeed
}()

// meant takes words with commas between them.
func meant(list string) tokens {
	var words []string
	for word := range strings.SplitSeq(list, ",") {
		words = append(words, meaningOfWord(strings.TrimSpace(word)))
	}
	return tokensOf(words)
}

var (
	destructive = meant("delete, reset, archive, disable, reject, block, refund, revoke, suspend, terminate, void, withdraw, transfer, unpublish")
	dismissing  = meant("cancel, close")
	// assenting deeds say only that something goes ahead, and advancing ones may be what does.
	assenting = meant("submit, next, confirm, ok, done, yes, start")
	advancing = slices.Concat(assenting, meant("save, add, sign in, sign up, buy, search, accept, invite"))
	// tools change nothing, whatever they are said to work on.
	tools = meant("refresh, print, search, share, undo, redo, select, copy, export, import, zoom in, zoom out")
	// kindred deeds may be two names of one.
	kindred = []tokens{dismissing, meant("show, view, preview"), meant("save, add"), meant("add, invite"), meant("close, hide")}

	// widening words make another deed of one: "Delete" is not "Delete all".
	widening = meant("all, everything, everyone, forever, permanently, other, as, draft, later, anyway, test, alle, alles, tout, todo, tutto")
	// secondary words make another field of one.
	secondary = meant("recovery, backup, alternative, alternate, secondary, second, additional, other, old, emergency, manager")
	// harmless words may come and go in a caption while it means the same.
	harmless = meant(`all, address, number, optional, required, full, changes, item, row, entry, record, page, form, button, link, field, list, tab,
		dialog, modal, window, panel, sidebar, menu, navigation, popup, go, view, show, toggle, next, more, details, me, us, free, today, securely, editing,
		selected, current, mode, load, yes`)
)

// denials turn a text into its opposite. The t is that of "don't".
var denials = setOf("not no never t cannot without unable failed nicht kein keine pas non não")

var opposites = map[string]string{
	"on": "off", "in": "out", "more": "less", "many": "few", "open": "closed", "public": "private", "newest": "oldest", "newer": "older",
	"high": "low", "highest": "lowest", "up": "down", "left": "right", "from": "to", "start": "end", "before": "after", "min": "max", "minimum": "maximum",
	"ascending": "descending", "credit": "debit", "monthly": "yearly", "succeeded": "failed", "successful": "failed", "success": "failure",
}

// opposingPrefixes make opposites of one stem.
var opposingPrefixes = [][2]string{
	{"", "un"}, {"", "dis"}, {"", "de"}, {"", "in"}, {"", "non"}, {"up", "down"}, {"in", "ex"}, {"in", "de"}, {"in", "out"}, {"en", "dis"}, {"en", "de"}, {"pro", "de"},
}

var successes, failures = setOf("success ok passed valid saved"), setOf("error danger failure failed invalid warning")

// iconNoise is in the names of icons without saying which it is.
var iconNoise = setOf(`fa fas far fab fal fw solid regular light glyphicon icon icons ico ion mdi bi material symbols outlined outline
	svg png gif jpg img image o alt lg sm xs md x octicon feather lucide button btn nav circle square inline mr ml me ms`)

// slotNames say where a control stands, and not what it does.
var slotNames = meant("primary, secondary, main, default, action, act, cta, go, first, second")

// stateClasses come and go while an element stays what it is.
var stateClasses = setOf(`active selected current open opened closed focus focused focusvisible hover hovered disabled checked expanded collapsed
	show shown showing visible hidden fade in loading busy dirty pristine touched untouched valid invalid error odd even first last
	is has ng enter entering entered leave leaving exit animate animated animating transition ripple pressed dragging`)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
