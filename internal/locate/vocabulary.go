package locate

import "strings"

// What follows is English. In other languages a caption is only ever compared word for word.

var fillers = setOf("a an the to of your my our this that it in on at for from by with and or please now here enter")

// deeds are what a control can do, each with the words and the names of icons that say so. Two different ones never heal
// into each other.
var deeds = []string{
	"add, create, new, insert, plus, +", "delete, remove, trash, bin, erase, destroy, discard", "edit, modify, pencil, pen, rename",
	"save, store, update, apply, floppy", "cancel, abort, never mind", "close, dismiss, times, x, ×, ✕, ✖, xmark",
	"submit, send, post", "next, continue, proceed, forward, right, →, ›, »", "previous, prev, back, left, ←, ‹, «",
	"sign in, log in, login, signin, log on", "sign out, log out, logout, signout, log off", "sign up, signup, register, join, create account",
	"search, find, magnifier, magnifying glass, look up", "refresh, reload, sync", "reset, clear", "undo", "redo", "print", "share", "reply",
	"copy, duplicate, clone", "import, upload", "export, download", "accept, agree, allow, approve", "reject, decline, deny, refuse",
	"yes", "no", "enable, turn on, activate", "disable, turn off, deactivate", "show, expand, reveal, unfold", "hide, collapse, fold",
	"start, begin, play, resume", "stop, pause, halt", "increase, increment", "decrease, decrement, minus, −", "up", "down",
	"buy, purchase, pay, checkout, check out, place order", "refund", "archive", "restore", "publish", "preview",
	"subscribe", "follow", "lock", "block", "pin", "mute", "select", "connect", "install", "like", "assign", "zoom in", "zoom out", "first", "last",
}

// things are synonyms that say nothing of what is done.
var things = []string{
	"cart, basket, bag", "settings, setting, preferences, preference, options, gear, cog, configuration", "email, e mail, mail, envelope",
	"phone, telephone, tel, mobile", "username, user name", "password, passphrase, passcode", "surname, last name, family name",
	"forename, first name, given name", "zip, postcode, postal code, zip code", "quantity, qty", "help, support", "home, homepage",
	"notification, alert, bell", "account, profile", "ok, okay", "info, information, detail", "picture, image, photo", "menu, bars, hamburger, toggle navigation",
	"company, organisation, organization", "message, comment", "remember me, stay signed, keep me", "model, schema", "chevron, angle, caret, arrow",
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

// widening are words that make another deed of one: "Delete" is not "Delete all".
var widening = tokensOf(strings.Fields("all everything everyone not don never without forever permanently selected other as draft"))

// iconNoise is in the names of icons without saying which it is.
var iconNoise = setOf(`fa fas far fab fal fw solid regular light glyphicon icon icons ico ion mdi bi material symbols outlined outline
	svg png gif jpg img image o alt lg sm xs md x octicon feather lucide button btn nav circle square inline mr ml me ms`)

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
