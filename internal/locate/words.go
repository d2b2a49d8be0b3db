package locate

import (
	"hash/fnv"
	"slices"
	"strings"
	"unicode"
)

// token is a word's hash. It has few enough bits that a lock cannot be read back, and enough that two seldom meet.
type token uint32

const tokenBits = 18

func tokenOf(word string) token {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(word)) // A hash takes everything.
	sum := hash.Sum32()
	return token((sum ^ sum>>tokenBits) & (1<<tokenBits - 1))
}

// tokens are sorted, and each is there once.
type tokens []token

func tokensOf(words []string) tokens {
	all := make(tokens, len(words))
	for i, word := range words {
		all[i] = tokenOf(word)
	}
	return all.tidied()
}

func (t tokens) tidied() tokens {
	slices.Sort(t)
	return slices.Compact(t)
}

func (t tokens) has(one token) bool { return slices.Contains(t, one) }

func (t tokens) less(other tokens) tokens { return slices.DeleteFunc(slices.Clone(t), other.has) }

func (t tokens) common(other tokens) tokens { return t.less(t.less(other)) }

func (t tokens) isWithin(other tokens) bool {
	return !slices.ContainsFunc(t, func(one token) bool { return !other.has(one) })
}

const emojiStyle = '\uFE0F'

// variableMark starts a word that stands for a variable's value.
const variableMark = '\uE000'

// split gives a text's words in lower case. Scripts without spaces give a word for each character.
func split(text string) (words []string) {
	text = strings.ToLower(text)
	start := -1
	for i, character := range text + " " {
		isIdeograph := character > 0x2e00 && unicode.In(character, unicode.Han, unicode.Hiragana, unicode.Katakana)
		inWord := !isIdeograph && (unicode.IsLetter(character) || unicode.IsDigit(character) || unicode.IsMark(character) && character != emojiStyle || character == variableMark)
		if inWord && start < 0 {
			start = i
		} else if !inWord && start >= 0 {
			words, start = append(words, text[start:i]), -1
		}
		if isIdeograph {
			words = append(words, string(character))
		}
	}
	return words
}

// splitIdentifier also splits camelCase, and leaves out numbers.
func splitIdentifier(identifier string) []string {
	var spaced strings.Builder
	before := ' '
	for _, character := range identifier {
		if unicode.IsUpper(character) && unicode.IsLower(before) {
			spaced.WriteByte(' ')
		}
		if before = character; unicode.IsDigit(character) {
			character = ' '
		}
		spaced.WriteRune(character)
	}
	return split(spaced.String())
}

func hasDigit(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) }

func isVariable(word string) bool { return strings.HasPrefix(word, string(variableMark)) }

// meaningOf gives the words that a caption means, with one for each set of synonyms. Numbers are left out where there is
// anything else, as they are mostly counts.
func meaningOf(text string) []string {
	words := split(text)
	if len(words) == 0 {
		words = strings.Fields(strings.ReplaceAll(text, string(emojiStyle), "")) // A sign, such as × or →.
	} else if english := inEnglish(words); english != "" {
		words = split(english)
	}
	meant := canonical(words)
	if lasting := slices.DeleteFunc(slices.Clone(meant), func(word string) bool { return hasDigit(word) && !isVariable(word) }); len(lasting) > 0 {
		return lasting
	}
	return meant
}

func canonical(words []string) (meant []string) {
	for i := 0; i < len(words); i++ {
		word := words[i]
		if i+1 < len(words) && meanings[word+" "+words[i+1]] != "" {
			word, i = word+" "+words[i+1], i+1
		}
		if !fillers[word] || len(words) == 1 {
			meant = append(meant, meaningOfWord(word))
		}
	}
	return meant
}

func meaningOfWord(word string) string {
	if known := meanings[word]; known != "" {
		return known
	}
	if singular, isPlural := strings.CutSuffix(word, "s"); isPlural && len(singular) > 2 && !strings.HasSuffix(singular, "s") {
		// "News" and "updates" are things, not deeds.
		if meant := meaningOfWord(singular); !isDeed[tokenOf(meant)] {
			return meant
		}
	}
	return word
}
