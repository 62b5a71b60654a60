package xmlfeed

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/columns"
	"github.com/partmatch/partmatch/feed/internal/text"
	"github.com/partmatch/partmatch/feed/internal/xmlscan"
)

// A shape is all the elements at one path.
type shape struct {
	path     string
	count    int
	repeats  bool // within one parent
	values   map[string]bool
	children map[string]*shape
}

// offers knows which elements hold one each.
type offers struct {
	best     string
	verdicts map[string]bool // by path, for the elements in the head
}

// holdsOffer is true too of an element like the best, in a group that starts too late to have been seen.
func (o *offers) holdsOffer(path string) bool {
	if verdict, seen := o.verdicts[path]; seen {
		return verdict
	}
	return strings.Count(path, "/") == strings.Count(o.best, "/") && lastName(path) == lastName(o.best)
}

func lastName(path string) string { return path[strings.LastIndexByte(path, '/')+1:] }

// FindRecord reads up to 4 MiB of a document, and returns a Record that finds the offers which would be found without one.
// It is blank if no one name or path does, as where groups call their offers differently.
func FindRecord(r io.Reader, cfg feed.Config) (record string, err error) {
	found, err := findOffers(r, cfg)
	if err != nil {
		return "", err
	}
	for _, record := range []string{lastName(found.best), found.best} {
		isNamed, agrees := endsIn(record), true
		for path, holdsOffer := range found.verdicts {
			agrees = agrees && isNamed(path) == holdsOffer
		}
		if agrees {
			return record, nil
		}
	}
	return "", nil
}

// findOffers takes the element whose own values name most fields, and those that are like it.
func findOffers(r io.Reader, cfg feed.Config) (*offers, error) {
	words, err := columns.NewVocabulary(cfg.Words)
	if err != nil {
		return nil, fmt.Errorf("%w: words: %w", feed.ErrConfig, err)
	}
	head := &io.LimitedReader{R: r, N: headSize}
	s := xmlscan.New(head, cfg.Encoding)
	shapes, err := survey(s)
	if err != nil && head.N > 0 {
		return nil, fmt.Errorf("line %d: not whole XML: %w", s.Line(), err)
	}
	var best *shape
	var bestRank [3]int
	for _, candidate := range shapes {
		names := candidate.ownValues("", 0)
		rank := [3]int{words.CountFields(names), min(candidate.count, 2), len(names)}
		if rank[0] > 0 { // of equals, the inner one has less that is not an offer's
			rank[2] = strings.Count(candidate.path, "/")
		}
		if len(names) > 1 && slices.Compare(rank[:], bestRank[:]) > 0 {
			best, bestRank = candidate, rank
		}
	}
	if best == nil {
		return nil, fmt.Errorf("%w: no element of the XML seems to hold an offer; name one in the record setting", feed.ErrHeader)
	}
	found, names := &offers{best.path, map[string]bool{}}, best.ownValues("", 0)
	for _, other := range shapes {
		isAround, isInside := strings.HasPrefix(best.path, other.path+"/"), strings.HasPrefix(other.path, best.path+"/")
		// A group of one offer has that offer's values under longer names, and so is not like it.
		found.verdicts[other.path] = !isAround && !isInside && text.AreAlike(names, other.ownValues("", 0), words.CountFields)
	}
	return found, nil
}

// survey returns the shapes in the order in which they first occur.
func survey(s *xmlscan.Scanner) (shapes []*shape, err error) {
	const mostShapes = 10_000
	type opened struct {
		*shape
		seen map[*shape]bool
	}
	stack := []opened{{&shape{}, map[*shape]bool{}}}
	for len(shapes) < mostShapes {
		start, err := s.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return shapes, err
		}
		stack = stack[:s.Depth()]
		parent := &stack[len(stack)-1]
		child := parent.children[start.Name.Local]
		if child == nil {
			child = parent.addChild(start.Name.Local)
			shapes = append(shapes, child)
		}
		if parent.seen == nil {
			parent.seen = map[*shape]bool{}
		}
		child.note(start, parent.seen[child])
		parent.seen[child] = true
		stack = append(stack, opened{shape: child})
	}
	return shapes, nil
}

func (s *shape) addChild(name string) *shape {
	if s.children == nil {
		s.children = map[string]*shape{}
	}
	s.children[name] = &shape{path: strings.TrimPrefix(s.path+"/"+name, "/"), values: map[string]bool{}}
	return s.children[name]
}

func (s *shape) note(e xml.StartElement, isRepeat bool) {
	const mostAttributes = 100
	s.count++
	s.repeats = s.repeats || isRepeat
	for _, a := range e.Attr {
		if isValue(a) && len(s.values) < mostAttributes {
			s.values[a.Name.Local] = true
		}
	}
}

// ownValues leaves out the lists of records inside an element, which are candidates themselves.
func (s *shape) ownValues(prefix string, depth int) (names []string) {
	const deepest = 3
	for _, attribute := range slices.Sorted(maps.Keys(s.values)) {
		names = append(names, join(prefix, attribute))
	}
	for _, name := range slices.SortedFunc(maps.Keys(s.children), cmp.Compare) {
		switch child := s.children[name]; {
		case len(child.children) == 0 && (len(child.values) < 2 || !child.repeats):
			names = append(names, join(prefix, name))
		case !child.repeats && depth < deepest:
			names = append(names, child.ownValues(join(prefix, name), depth+1)...)
		}
	}
	return names
}
