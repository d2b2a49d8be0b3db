package record

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/locate"
	"github.com/waymark/waymark/internal/secret"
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
	{"cardNumber", regexp.MustCompile(`\b(cc ?num(ber)?|card ?(number|num|no)|credit card)\b`)},
	{"code", regexp.MustCompile(`\b(t?otp|2 ?fa|mfa|one time (code|pass\w*)|(verification|security|authentication|authenticator|recovery|sms|login|\d digit) code)\b`)},
	{"newPassword", regexp.MustCompile(`\bnew password\b`)},
	{"password", regexp.MustCompile(`\b(password|passwd|pwd|pass ?(code|phrase))\b`)},
	{"pin", regexp.MustCompile(`^pin( code)?$`)},
	{"token", regexp.MustCompile(`\b(api (key|token)|(access|auth|bearer) token|(client|app) secret|secret key|private key)\b|^(secret|token)$`)},
}

var wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(wordStart.ReplaceAllString(text, "$1 $2")), func(each rune) bool { return !unicode.IsLetter(each) && !unicode.IsDigit(each) })
}

// asksAboutOne matches a caption that only mentions a secret, as in "Email for the password reset".
var asksAboutOne = regexp.MustCompile(`\b(hint|email|e mail|user ?name|holder|name on|expir\w*|search)\b`)

func kindOfSecret(texts ...string) string {
	for _, text := range texts {
		words := strings.Join(wordsOf(text), " ")
		for _, kind := range kindsOfSecret {
			if kind.pattern.MatchString(words) && !asksAboutOne.MatchString(words) {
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
	kind := kindOfSecret(append(slices.Clone(field.Names.Labels), attributes["name"], attributes["id"], attributes["placeholder"], autocomplete)...)
	switch {
	case isEditor(field) || hasType(field, "email", "search", "url"):
		return ""
	case kind != "":
		return kind
	case attributes["maxlength"] == "1":
		return "code"
	case hasType(field, "password"):
		return "password"
	default:
		return ""
	}
}

// isCardNumber goes by the length, the first digit and the check digit.
func isCardNumber(text string) bool {
	digits := strings.NewReplacer(" ", "", "-", "").Replace(text)
	if len(digits) < 14 || len(digits) > 19 || strings.Trim(digits, "0123456789") != "" || digits[0] < '2' || digits[0] > '6' {
		return false
	}
	sum := 0
	for at := range len(digits) {
		digit := int(digits[len(digits)-1-at]-'0') * (1 + at%2)
		sum += digit/10 + digit%10
	}
	return sum%10 == 0
}

type reply struct{ *driver.Answered }

func (r reply) secret() (name, value string) { return kindOfSecret(r.Message), r.Text }

var secretParameter = regexp.MustCompile(`(?i)[?&#](\w*(token|secret|password)|api_?key|key|otp|sig|signature)=([^&#]{6,})`)

func (n *navigation) secret() (name, value string) {
	if address, err := url.Parse(n.address); err == nil {
		if _, has := address.User.Password(); has {
			_, rest, _ := strings.Cut(n.address[:strings.LastIndexByte(n.address, '@')], "//")
			_, value, _ = strings.Cut(rest, ":")
			return "password", value
		}
	}
	if found := secretParameter.FindStringSubmatch(n.address); found != nil {
		return "token", found[3]
	}
	return "", ""
}

// secrets are those that are known at one moment.
type secrets struct {
	// names are by the values.
	names  map[string]string
	masker *secret.Masker
}

// secrets gives equal values one name, and numbers a name that another value has.
func (c *composer) secrets() secrets {
	known := secrets{names: map[string]string{}, masker: &secret.Masker{}}
	add := func(name, value string) {
		if known.names[value] = name; utf8.RuneCountInString(value) >= shortestInText {
			known.masker.Add(value)
		}
	}
	for name, value := range c.setting.Secrets {
		add(name, value)
	}
	isUndone := func(holder secretHolder) bool {
		return !slices.ContainsFunc(c.steps, func(each *step) bool { return any(each.deed) == holder || holder == reply{each.dialog} })
	}
	var undone []secretHolder
	name := func(holder secretHolder) {
		if name, value := holder.secret(); name != "" && value != "" && known.names[value] == "" {
			add(c.freeName(name, slices.Collect(maps.Values(known.names))), value)
		}
	}
	for _, holder := range c.withSecrets {
		if kind, _ := holder.secret(); kind != "" && isUndone(holder) {
			undone = append(undone, holder)
		} else {
			name(holder)
		}
	}
	for _, holder := range undone {
		name(holder)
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

// shortestInText is the least length of a secret that is looked for in other texts, where a shorter one is chance.
const shortestInText = 4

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
	longestFirst := slices.SortedFunc(maps.Keys(s.names), func(a, b string) int { return len(b) - len(a) })
	isInWord := func(character rune, _ int) bool { return unicode.IsLetter(character) || unicode.IsDigit(character) }
	for _, value := range longestFirst {
		before, after, found := strings.Cut(text, value)
		if !found || utf8.RuneCountInString(value) < shortestInText {
			continue
		}
		// Inside a word, only a long one is more than chance.
		if len(value) >= 2*shortestInText || !isInWord(utf8.DecodeLastRuneInString(before)) && !isInWord(utf8.DecodeRuneInString(after)) {
			use(s.names[value], value)
			return s.templated(before, use) + "${" + s.names[value] + "}" + s.templated(after, use)
		}
	}
	return strings.ReplaceAll(text, "${", "$${")
}
