package text

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/internal/limits"
)

// A jsonPath leads from the top of a document to a value: keys, and "[]" for an array's items, each after a NUL.
type jsonPath = string

const jsonItems = "\x00[]"

// groupOf returns the key of the array that a path leads into.
func groupOf(path jsonPath) string {
	path = strings.TrimSuffix(path, jsonItems)
	return path[strings.LastIndexByte(path, 0)+1:]
}

// jsonLists knows which arrays of a document hold offers: the one whose keys name most fields,
// and those that are like it, as in {"brakes": […], "filters": […]}.
type jsonLists struct {
	judge    Judge
	best     jsonPath
	keys     map[jsonPath]map[string]bool // of the objects in each array
	verdicts map[jsonPath]bool
	currency string // if the document states one outside its arrays
}

// findLists looks at the start of a file.
func findLists(head []byte, judge Judge) (l *jsonLists, isDocument bool) {
	head = bytes.TrimSpace(head)
	firstLine, rest, _ := bytes.Cut(head, []byte("\n"))
	secondLine, _, _ := bytes.Cut(rest, []byte("\n"))
	isObject := func(line []byte) bool { return bytes.HasPrefix(line, []byte("{")) && json.Valid(line) }
	isArray := bytes.HasPrefix(head, []byte("["))
	isLines := isObject(secondLine) && !bytes.HasSuffix(bytes.TrimSpace(firstLine), []byte("["))
	if !isArray && (!bytes.HasPrefix(head, []byte("{")) || isLines) {
		return nil, false
	}
	l = &jsonLists{judge: judge, keys: map[jsonPath]map[string]bool{}, verdicts: map[jsonPath]bool{}}
	_ = l.collectKeys(json.NewDecoder(bytes.NewReader(head)), "", "", 0) // the head ends anywhere
	mostNamed := -1
	for _, path := range slices.Sorted(maps.Keys(l.keys)) {
		// An offer's own lists, of prices or variants, must name more than it does to win.
		if named := judge(l.keysAt(path)); named > mostNamed {
			l.best, mostNamed = path, named
		}
	}
	if isArray && l.best == "" {
		l.best = jsonItems
	}
	for path := range l.keys {
		isAroundBest := strings.HasPrefix(l.best, path)
		l.verdicts[path] = !isAroundBest && AreAlike(l.keysAt(l.best), l.keysAt(path), judge)
	}
	l.verdicts[l.best] = true
	return l, l.best != "" || !isObject(firstLine)
}

func (l *jsonLists) keysAt(path jsonPath) []string { return slices.Sorted(maps.Keys(l.keys[path])) }

// AreAlike reports whether the records with the other names are offers too, given the names of those that are.
// A list of categories shares "id" and "name" with the offers, and is not like them.
func AreAlike(offer, other []string, judge Judge) bool {
	const tellingFields = 3
	isOthers := map[string]bool{}
	for _, name := range other {
		isOthers[name] = true
	}
	shared := slices.DeleteFunc(slices.Clone(offer), func(name string) bool { return !isOthers[name] })
	return 3*len(shared) > 2*len(offer) || judge(shared) >= tellingFields
}

// mayHoldOffers is true too of an array that starts too late to have been seen, beside the best.
func (l *jsonLists) mayHoldOffers(path jsonPath) bool {
	if verdict, seen := l.verdicts[path]; seen {
		return verdict
	}
	return strings.HasSuffix(path, jsonItems) && strings.Count(path, "\x00") == strings.Count(l.best, "\x00")
}

// holdsOffers judges such an array by its first item.
func (l *jsonLists) holdsOffers(path jsonPath, item []byte) bool {
	const mostVerdicts = 10_000
	if verdict, seen := l.verdicts[path]; seen {
		return verdict
	}
	own := jsonLists{keys: map[jsonPath]map[string]bool{}}
	_ = own.collectKeys(json.NewDecoder(bytes.NewReader(item)), "", "", 0) // it has been decoded once
	verdict := AreAlike(l.keysAt(l.best), own.keysAt(""), l.judge)
	if len(l.verdicts) < mostVerdicts {
		l.verdicts[path] = verdict
	}
	return verdict
}

// collectKeys notes each plain value's key under the nearest array that holds its object.
func (l *jsonLists) collectKeys(dec *json.Decoder, path, list jsonPath, depth int) error {
	token, err := dec.Token()
	if err != nil || depth > limits.Depth {
		return cmp.Or(err, limits.Err)
	}
	opening, isNested := token.(json.Delim)
	if !isNested {
		l.noteKey(strings.TrimPrefix(path, list), list, depth)
		if value, isText := token.(string); isText && list == "" && NamesCurrency(groupOf(path)) {
			l.currency = value
		}
		return nil
	}
	for dec.More() {
		inner, innerList := path+jsonItems, path+jsonItems
		if opening == '{' {
			key, err := dec.Token()
			if err != nil {
				return err
			}
			inner, innerList = path+"\x00"+fmt.Sprint(key), list
		}
		if err := l.collectKeys(dec, inner, innerList, depth+1); err != nil {
			return err
		}
	}
	_, err = dec.Token()
	return err
}

func (l *jsonLists) noteKey(key string, list jsonPath, depth int) {
	const deepest, mostLists = 6, 100
	if key == "" || depth > deepest || l.keys[list] == nil && len(l.keys) == mostLists {
		return
	}
	if l.keys[list] == nil {
		l.keys[list] = map[string]bool{}
	}
	if len(l.keys[list]) < limits.Columns {
		l.keys[list][strings.ReplaceAll(key[1:], "\x00", " ")] = true
	}
}

var noSeparators = strings.NewReplacer("_", "", "-", "")

// NamesCurrency is true of a key or an element that, outside the offers, gives the currency of them all.
func NamesCurrency(name string) bool {
	name = noSeparators.Replace(strings.ToLower(name))
	return slices.Contains([]string{"currency", "currencycode", "currencyid", "defaultcurrency", "pricecurrency",
		"waehrung", "währung", "devise", "moneda", "valuta", "waluta", "валюта"}, name)
}
