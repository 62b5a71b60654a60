package normalize

// IndexKeys returns the keys under which a search engine should file a number, so that
// [Normalizer.QueryKeys] finds it from any spelling, by equality alone.
//
// Set reman for a part that is known to be remanufactured: a bare final X or R then counts as its
// marker, and the new part's number finds it too. Otherwise the letter is part of the number.
func (s Scope) IndexKeys(number string, reman bool) []string {
	form, marker := s.AppendForm(nil, number, IgnoreMarks)
	if len(form) == 0 {
		return nil
	}
	if marker.Letter != 0 && !reman {
		form = append(form, marker.Letter)
	}
	keys := []string{string(form)}
	if reman || marker.Word != "" {
		keys = append(keys, string(form)+remanSuffix)
	}
	return keys
}

// QueryKeys returns the keys to look for: a number is found if [Scope.IndexKeys] gave any of them.
// A query with a bare final X or R is read both ways.
func (n *Normalizer) QueryKeys(query string) []string {
	form, marker := n.For("", "").AppendForm(nil, query, IgnoreMarks)
	core := string(form)
	switch {
	case core == "":
		return nil
	case marker.isZero():
		return []string{core}
	case marker.Letter == 0:
		return []string{core + remanSuffix}
	}
	withLetter := core + string(rune(marker.Letter))
	if marker.Word != "" {
		withLetter += remanSuffix
	}
	return []string{core + remanSuffix, withLetter}
}
