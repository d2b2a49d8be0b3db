package yamlfile

// Mapped returns a copy of a list or a mapping with each of its values changed, and any other value as it is.
func Mapped(value any, change func(any) any) any {
	switch value := value.(type) {
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = change(item)
		}
		return items
	case map[string]any:
		entries := make(map[string]any, len(value))
		for key, item := range value {
			entries[key] = change(item)
		}
		return entries
	default:
		return value
	}
}
