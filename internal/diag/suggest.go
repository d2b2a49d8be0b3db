package diag

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Distance says how unlike two texts are, from 0 (the same but for letter case) to 1. One that holds the other is near.
func Distance(a, b string) float64 {
	a, b = strings.ToLower(a), strings.ToLower(b)
	lengthA, lengthB := utf8.RuneCountInString(a), utf8.RuneCountInString(b)
	if lengthA == 0 || lengthB == 0 {
		return 1
	}
	distance := float64(levenshtein.ComputeDistance(a, b)) / float64(max(lengthA, lengthB))
	if min(lengthA, lengthB) >= 3 && (strings.Contains(a, b) || strings.Contains(b, a) || haveSameLetters(a, b)) {
		return distance / 2
	}
	return distance
}

// haveSameLetters finds swapped letters, which the edit distance counts twice.
func haveSameLetters(a, b string) bool {
	return len(a) == len(b) && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b))))
}

// Closest returns the choice that word most likely misspells, or "" when none is near.
func Closest(word string, choices []string) string {
	const near, longestWord = 0.45, 100
	if len(word) > longestWord {
		return ""
	}
	best, bestDistance := "", near
	for _, choice := range choices {
		if distance := Distance(word, choice); distance < bestDistance {
			best, bestDistance = choice, distance
		}
	}
	return best
}

// Suggest words a hint for a word that is not among the choices.
func Suggest(word string, choices []string) string {
	if closest := Closest(word, choices); closest != "" {
		return fmt.Sprintf("did you mean %q?", closest)
	}
	return "use one of: " + strings.Join(choices, ", ")
}
