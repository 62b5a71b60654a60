package xlsx

import (
	"bufio"
	"bytes"
	"regexp"
	"strconv"

	"github.com/partmatch/partmatch/feed/internal/workbook"
)

var mergeTag = regexp.MustCompile(`^<(?:\w+:)?mergeCell\s[^>]*ref=["']([A-Za-z]+)(\d+):[A-Za-z]+(\d+)`)

// mergesOf makes a pass of its own, since a sheet lists its merged cells after its rows.
// It searches the bytes, which is many times as fast as parsing them, and leaves any fault for the parser to report.
func (b *book) mergesOf(name string) (*workbook.Merges, error) {
	if known := b.merges[name]; known != nil {
		return known, nil
	}
	merges := new(workbook.Merges)
	b.merges[name] = merges
	part := b.parts[name]
	if part == nil {
		return merges, nil
	}
	content, err := part.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	tags := bufio.NewScanner(content)
	tags.Buffer(make([]byte, bufio.MaxScanTokenSize), bufio.MaxScanTokenSize)
	tags.Split(nextMergeTag)
	for err == nil && tags.Scan() {
		if found := mergeTag.FindSubmatch(tags.Bytes()); found != nil {
			first, _ := strconv.Atoi(string(found[2]))
			last, _ := strconv.Atoi(string(found[3]))
			err = merges.Add(first, last, columnOf(string(found[1])))
		}
	}
	return merges, err
}

// nextMergeTag is a bufio.SplitFunc that gives the tag around each mention of a merged cell.
func nextMergeTag(data []byte, atEOF bool) (advance int, tag []byte, err error) {
	const name, longestTag = "mergeCell", 128
	at := bytes.Index(data, []byte(name))
	switch {
	case at < 0:
		return max(len(data)-longestTag, 0), nil, nil
	case len(data)-at < longestTag && !atEOF:
		return max(at-longestTag, 0), nil, nil
	}
	start := max(bytes.LastIndexByte(data[:at], '<'), 0)
	return at + len(name), data[start:min(at+longestTag, len(data))], nil
}
