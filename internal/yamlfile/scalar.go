package yamlfile

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/diag"
)

var durationType = reflect.TypeFor[time.Duration]()

func setScalar(node *Node, into reflect.Value, field Field) error {
	wrong := func(wanted string) *diag.Error {
		return node.Errorf("%q takes %s, not %s", field.Key, wanted, node.shape())
	}
	switch {
	case into.Type() == durationType:
		duration, err := time.ParseDuration(strings.ReplaceAll(node.Text, " ", ""))
		if err != nil || duration < 0 {
			return wrong("a duration").WithHint("write it with its unit, as in 500ms or 5s")
		}
		into.SetInt(int64(duration))
	case into.Kind() == reflect.Bool:
		word := strings.ToLower(node.Text)
		if word != "true" && word != "false" {
			return wrong("true or false").WithHint("write true or false")
		}
		into.SetBool(word == "true")
	case into.Kind() == reflect.String:
		if node.Kind != Scalar {
			return wrong("text").WithHint("put quotes around text that starts with [ or {")
		}
		return setText(node, into, field)
	default:
		return setNumber(node, into, field, wrong)
	}
	return nil
}

func setText(node *Node, into reflect.Value, field Field) error {
	if len(field.Enum) > 0 && !slices.Contains(field.Enum, node.Text) {
		return node.Errorf("%q cannot be %q", field.Key, node.Text).WithHint("%s", diag.Suggest(node.Text, field.Enum))
	}
	if node.Text == "" && !field.Blank {
		return node.Errorf("%q is empty", field.Key).WithHint("give it a value, or remove it")
	}
	into.SetString(node.Text)
	return nil
}

func setNumber(node *Node, into reflect.Value, field Field, wrong func(string) *diag.Error) error {
	number, err := strconv.ParseFloat(node.Text, 64)
	if err != nil || !(math.Abs(number) <= math.MaxInt32) {
		return wrong("a number").WithHint("write it in digits, as in 2 or 1.5")
	}
	if least, err := strconv.ParseFloat(field.Min, 64); err == nil && number < least {
		return wrong("a number from "+field.Min).WithHint("%q counts from %s", field.Key, field.Min)
	}
	if most, err := strconv.ParseFloat(field.Max, 64); err == nil && number > most {
		return wrong("a number up to "+field.Max).WithHint("%q is at most %s", field.Key, field.Max)
	}
	switch {
	case into.CanFloat():
		into.SetFloat(number)
	case number != math.Trunc(number):
		return wrong("a whole number").WithHint("leave out the fraction")
	default:
		into.SetInt(int64(number))
	}
	return nil
}
