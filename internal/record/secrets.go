package record

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/locate"
	"github.com/waymark/waymark/internal/secret"
	"github.com/waymark/waymark/internal/vars"
)

// secretHolder is a deed with a text that may be a secret. The name is "" if it is not.
type secretHolder interface {
	secret() (name, value string)
}

// kindsOfSecret are tried in order, on all that a field is called.
var kindsOfSecret = []struct {
	name    string
	pattern *regexp.Regexp
}{
	{"cvc", regexp.MustCompile(`\b(cc csc|cv[vc]2?|csc|card (security |verification )?code)\b`)},
	{cardName, regexp.MustCompile(`\b(cc ?num(ber)?|card ?(number|num|no)|credit card)\b`)},
	{"code", regexp.MustCompile(`\b(t?otp|2 ?fa|mfa|one time (code|pass\w*)|(verification|security|authentication|authenticator|recovery|sms|login|\d digit) code)\b`)},
	{"newPassword", regexp.MustCompile(`\bnew password\b`)},
	{"password", regexp.MustCompile(`\b(password|passwd|pwd|pass ?(code|phrase))\b|^(pw|pass)$`)},
	{"pin", regexp.MustCompile(`\bpin\b`)},
	{"token", regexp.MustCompile(`\b(api (key|token)|(access|auth|bearer) token|(client|app) secret|secret key|private key)\b|^(secret|token)$`)},
}

var wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(wordStart.ReplaceAllString(text, "$1 $2")), func(each rune) bool { return !unicode.IsLetter(each) && !unicode.IsDigit(each) })
}

var (
	// A caption may only mention a secret, as "Email for the password reset" and "Password hint" do.
	otherThingBefore = regexp.MustCompile(`\b(email|e mail|user ?name|name on|search)\b`)
	otherThingAfter  = regexp.MustCompile(`^ (hint|holder|name|expir\w*|reset email)\b`)
)

func kindOfSecret(texts ...string) string {
	for _, text := range texts {
		words := strings.Join(wordsOf(text), " ")
		for _, kind := range kindsOfSecret {
			if at := kind.pattern.FindStringIndex(words); at != nil && !otherThingBefore.MatchString(words[:at[0]]) && !otherThingAfter.MatchString(words[at[1]:]) {
				return kind.name
			}
		}
	}
	return ""
}

// secretNameOf is "" for a field that asks for no secret.
func secretNameOf(field *driver.Sight) string {
	attributes := field.Attributes
	// A form that creates an account has new-password on the field that it calls just Password.
	autocomplete := strings.Replace(attributes["autocomplete"], "new-password", "", 1)
	kind := kindOfSecret(append(slices.Clone(field.Names.Labels), attributes["name"], attributes["id"], attributes["placeholder"], autocomplete, attributes["boxes"])...)
	switch {
	case isEditor(field) || hasType(field, "email", "search", "url"):
		return ""
	case kind != "":
		return kind
	case attributes["boxes"] != "" && attributes["maxlength"] == "1":
		return "code"
	case hasType(field, "password"):
		return "password"
	default:
		return ""
	}
}

const cardName = "cardNumber"

var (
	longNumber = regexp.MustCompile(`\b[2-6](?:\d{3}(?:[ -]\d{4}){3}|\d{3}[ -]\d{6}[ -]\d{4,5}|\d{13,18})\b`)
	// startOfACard has more than the six digits that only name the issuer.
	startOfACard = regexp.MustCompile(`^[2-6]([ -]?\d){6,}[ -]?$`)
	separators   = strings.NewReplacer(" ", "", "-", "")
)

// cardNumberIn returns the first number that is grouped as a card's or has its check digit, or "".
func cardNumberIn(text string) string {
	for _, number := range longNumber.FindAllString(text, -1) {
		digits, sum := separators.Replace(number), 0
		for at := range len(digits) {
			digit := int(digits[len(digits)-1-at]-'0') * (1 + at%2)
			sum += digit/10 + digit%10
		}
		if sum%10 == 0 || digits != number {
			return number
		}
	}
	return ""
}

var fourDigits = regexp.MustCompile(`\d{4}`)

// cardForms are the ways in which a page may show a number.
func cardForms(number string) []string {
	digits := separators.Replace(number)
	return []string{digits, strings.TrimSpace(fourDigits.ReplaceAllString(digits, "$0 ")), strings.TrimSuffix(fourDigits.ReplaceAllString(digits, "$0-"), "-")}
}

// given is a secret that no step has typed.
type given struct{ name, value string }

func (g *given) secret() (name, value string) { return g.name, g.value }

func (c *composer) give(name, value string) {
	if value != "" && c.secrets().names[value] == "" {
		c.withSecrets = append(c.withSecrets, &given{name, value})
	}
}

// overhear learns the secrets that are typed during a pause, which the page may show afterwards.
func (c *composer) overhear(h driver.Happening) {
	switch what := h.What.(type) {
	case *driver.Editing:
		if h.Target != nil && (c.hidden == nil || c.hidden.value != what.Before) {
			c.hidden = &given{name: secretNameOf(h.Target)}
			c.withSecrets = append(c.withSecrets, c.hidden)
		}
	case *driver.Edited:
		if c.hidden != nil {
			if c.hidden.value = what.Value; cardNumberIn(what.Value) != "" {
				c.hidden.name = cardName
			}
		}
	}
}

type reply struct{ *driver.Answered }

func (r reply) secret() (name, value string) { return kindOfSecret(r.Message), r.Text }

var (
	parameter       = regexp.MustCompile(`[?&#]([^=&#]+)=([^&#]+)`)
	secretParameter = regexp.MustCompile(`(?i)^(\w*(token|secret|password)|api_?key|key|code|otp|sig|signature)$`)
	userAndPassword = regexp.MustCompile(`^\w+://[^/:]*:([^/]+)@`)
)

// noteAddress learns the secrets in one, as they are written there.
func (c *composer) noteAddress(address string) {
	const shortestToken = 8
	if found := userAndPassword.FindStringSubmatch(address); found != nil {
		c.give("password", found[1])
	}
	for _, found := range parameter.FindAllStringSubmatch(address, -1) {
		if secretParameter.MatchString(found[1]) && len(found[2]) >= shortestToken || c.secrets().masker.Holds(found[2]) {
			c.give("token", found[2])
		}
	}
}

// secrets are those that are known at one moment.
type secrets struct {
	// names are by the values.
	names  map[string]string
	masker *secret.Masker
	// growing is the one that is being typed. Were it looked for in other texts, their changing would give its start away.
	growing string
}

// secrets gives equal values one name, and numbers a name that another value has. Those of steps get theirs first.
func (c *composer) secrets() secrets {
	known := secrets{names: map[string]string{}, masker: &secret.Masker{}}
	add := func(name, value string) {
		if known.names[value] = name; utf8.RuneCountInString(value) > shortestInText {
			known.masker.Add(value)
		}
		if cardNumberIn(value) != "" {
			for _, form := range cardForms(value) {
				known.masker.Add(form)
			}
		}
	}
	for name, value := range c.setting.Secrets {
		add(name, value)
	}
	var holders []secretHolder
	for _, each := range c.steps {
		if typed, is := each.deed.(*typing); is && typed.final() == typed {
			holders = append(holders, typed)
		}
	}
	for _, holder := range append(holders, c.withSecrets...) {
		if name, value := holder.secret(); name != "" && value != "" && known.names[value] == "" {
			add(c.freeName(name, slices.Collect(maps.Values(known.names))), value)
			if typed, is := holder.(*typing); is && typed.isOpen {
				known.growing = value
			}
		}
	}
	return known
}

func (c *composer) freeName(wanted string, taken []string) string {
	name := wanted
	for nth := 2; slices.Contains(taken, name) || c.setting.IsTaken(name); nth++ {
		name = wanted + strconv.Itoa(nth)
	}
	return name
}

// shortestInText is the least length of a secret that is looked for in other texts, where a shorter one is chance. The
// masker, which also looks inside words, gets only longer ones.
const shortestInText = 3

func (s secrets) variables() (all []locate.Variable) {
	for value, name := range s.names {
		if utf8.RuneCountInString(value) >= shortestInText && strings.TrimSpace(value) != "" {
			all = append(all, locate.Variable{Template: "${" + name + "}", Value: value, IsSecret: true})
		}
	}
	return all
}

// templated writes a text as a flow would, and calls use for each secret that it names.
func (s secrets) templated(text string, use func(name, value string)) string {
	const longEnough = 8
	longestFirst := slices.SortedFunc(maps.Keys(s.names), func(a, b string) int { return len(b) - len(a) })
	isInWord := func(character rune, _ int) bool { return unicode.IsLetter(character) || unicode.IsDigit(character) }
	for _, value := range longestFirst {
		before, after, found := strings.Cut(text, value)
		if !found || value == s.growing || utf8.RuneCountInString(value) < shortestInText {
			continue
		}
		// Inside a word, only a long one is more than chance.
		if len(value) >= longEnough || !isInWord(utf8.DecodeLastRuneInString(before)) && !isInWord(utf8.DecodeRuneInString(after)) {
			use(s.names[value], value)
			return s.templated(before, use) + "${" + s.names[value] + "}" + s.templated(after, use)
		}
	}
	return vars.Literal(text)
}
